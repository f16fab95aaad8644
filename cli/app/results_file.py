"""A match's results as CSV or JSON. The headings are in English in every language."""

import csv
import json
from io import StringIO
from pathlib import Path
from unicodedata import normalize

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.records.verification import PlayedMatch
from net.storage import disk

_COLUMNS = ("round", "player", "place", "points", "score", "verified")
_BOM = "\ufeff"
"""Without this first, Excel reads a UTF-8 file in the system's code page."""
_BEGINNINGS = (f'{_BOM}"round","player"'.encode(), b'{\n  "match"')


def as_csv(match: PlayedMatch) -> str:
    """A row for each player in each round."""
    text = StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_COLUMNS)
    for result in (played.result for played in match.rounds):
        for place, name in enumerate(result.order, 1):
            points, score = result.points.get(name, 0), result.scores.get(name, 0)
            rows.writerow((result.number, _as_cell(name), place, points, score, +result.verified))
    return text.getvalue()


def _as_cell(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running `=1+1` or turning `007` into 7."""
    plain = normalize("NFKC", name)
    first = plain[:1]
    converted = first.isdigit() or (first.isascii() and not first.isalpha())
    return f"'{name}" if converted or plain.lower() in ("true", "false") else name


def as_json(match: PlayedMatch, id: str) -> str:
    rounds = [
        {
            "number": result.number,
            "order": result.order,
            "points": dict(result.points),
            "scores": dict(result.scores),
            "verified": result.verified,
            "proven": result.proven,
        }
        for result in (played.result for played in match.rounds)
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
