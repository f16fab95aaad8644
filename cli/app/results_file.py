"""A match's results as CSV or JSON. The headings are in English in every language."""

import csv
import json
import locale
import re
from contextlib import suppress
from io import StringIO
from pathlib import Path
from unicodedata import normalize

from cli.args.usage import SEPARATORS
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.records.excerpts import Scoresheet
from net.storage import disk

_COLUMNS = ("round", "player", "place", "points", "score", "verified")
_BOM = "\ufeff"
"""Without this first, Excel reads a UTF-8 file in the system's code page."""
_BEGINNINGS = (
    *(f'{_BOM}"round"{separator}"player"'.encode() for separator in SEPARATORS.values()),
    b'{\n  "match"',
)

# What a spreadsheet would not keep as text, if it speaks one of the game's languages.
_TRUTH_VALUES = ("true", "false", "tosi", "epätosi")
_MONTHS = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?"
    r"|(tammi|helmi|maalis|huhti|touko|kesä|heinä|elo|syys|loka|marras|joulu)(k|kuu|kuuta)?"
)
_ERAS_AND_UNITS = re.compile(r"[mtshr]|明治|大正|昭和|平成|令和|[年月日]")
_FORMULA_IN_MID_NAME = re.compile(r"""(?<=[,;])(?=[\s"]*[-=+@－＝＋＠])""")


def usual_separator(language: str) -> str:
    """Where decimals have a comma, a spreadsheet expects a semicolon between columns."""
    before = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):  # The environment names a locale that is not installed.
        locale.setlocale(locale.LC_NUMERIC, "")
    decimal_point = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    return ";" if language == "fi" or decimal_point == "," else ","


def as_csv(match: Scoresheet, separator: str = ",") -> str:
    """A row for each player in each round."""
    text = StringIO()
    rows = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_COLUMNS)
    for result in match.results:
        for place, name in enumerate(result.order, 1):
            points, score = result.points.get(name, 0), result.scores.get(name, 0)
            rows.writerow((result.number, _as_cell(name), place, points, score, +result.verified))
    return text.getvalue()


def _as_cell(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running `=1+1` or turning `007` into 7.

    A spreadsheet that expects the other separator ignores the quotes, and begins a cell after
    any comma or semicolon in the name. So a formula gets an apostrophe there too.
    """
    cell = _FORMULA_IN_MID_NAME.sub("'", name)
    return f"'{cell}" if _would_be_converted(normalize("NFKC", name).lower()) else cell


def _would_be_converted(name: str) -> bool:
    first = name[:1]
    if first.isdigit() or (first.isascii() and not first.isalpha()) or name in _TRUTH_VALUES:
        return True
    # A date has a month in it, or only eras and units. An amount such as €5 has no word at all.
    words = re.findall(r"[^\W\d_]+", name)
    is_value = any(map(_MONTHS.fullmatch, words)) or all(map(_ERAS_AND_UNITS.fullmatch, words))
    return is_value and any(map(str.isdigit, name))


def as_json(match: Scoresheet, id: str) -> str:
    rounds = [
        {
            "number": result.number,
            "order": result.order,
            "points": dict(result.points),
            "scores": dict(result.scores),
            "verified": result.verified,
            "proven": result.proven,
        }
        for result in match.results
    ]
    whole = {"match": id, "table": match.table, "scores": dict(match.standings), "rounds": rounds}
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def write_results(path: Path, text: str, format: str) -> None:
    """It may replace earlier results or an empty file, and nothing else. Raises `Refusal`."""
    if not disk.may_replace(path, _BEGINNINGS):
        reason = Phrase(
            "{path} is there already, and holds something else. Choose another name.", path=path
        )
        raise Refusal(reason)
    disk.write_whole(path, ((_BOM if format == "csv" else "") + text).encode(), 0o666)
