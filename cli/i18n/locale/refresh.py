"""Babel's extract, update and compile, in one step that gives the same bytes each time."""

import ast
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from cli.i18n import DOMAIN, FOLDER, LANGUAGES

ROOT = FOLDER.parents[2]
TRANSLATED = tuple(code for code in LANGUAGES if code != "en")

_FORMS = {"Phrase": 1, "Plural": 2}
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)
_HEADING = """\
# Daifugo: {name}. The translations are model-written: corrections are welcome.
# After changing this file, or a phrase in the source, run: python -m cli.i18n.locale
msgid ""
msgstr ""
"Project-Id-Version: daifugo\\n"
"Language: {code}\\n"
"Plural-Forms: {plural_forms}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def phrase_calls(root: Path = ROOT) -> Iterator[tuple[str, ast.Call, tuple[str, ...]]]:
    """Each `Phrase` or `Plural` with its file, and with its templates if they are literals.

    Babel's own extractor reads tokens, and would miss a call inside an f-string.
    """
    for package in ("daifugo", "net", "cli"):
        for path in sorted((root / package).rglob("*.py")):
            nodes = ast.walk(ast.parse(path.read_bytes()))
            calls = (node for node in nodes if isinstance(node, ast.Call))
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                if wanted := _FORMS.get(getattr(call.func, "id", getattr(call.func, "attr", ""))):
                    forms = tuple(str(it.value) for it in call.args if isinstance(it, ast.Constant))
                    place = path.relative_to(root).as_posix()
                    yield place, call, forms if len(forms) == wanted else ()


def extract(root: Path = ROOT) -> Catalog:
    template = Catalog()
    for path, _, forms in phrase_calls(root):
        if forms:
            template.add(forms if len(forms) > 1 else forms[0], locations=[(path, 0)])
    return template


def source_path(code: str, folder: Path = FOLDER) -> Path:
    return folder / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalog(code: str, folder: Path = FOLDER) -> Catalog:
    path = source_path(code, folder)
    return read_po(BytesIO(path.read_bytes() if path.exists() else b""), code, abort_invalid=True)


def is_translated(message: Message) -> bool:
    strings = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(strings) and not message.fuzzy


def compiled(catalog: Catalog) -> bytes:
    """The `.mo` file, which holds only the messages that are wholly translated."""
    usable = Catalog(catalog.locale, creation_date=_NO_DATE, revision_date=_NO_DATE, fuzzy=False)
    for message in catalog:
        if message.id and is_translated(message):
            usable.add(message.id, message.string)
    write_mo(file := BytesIO(), usable)
    return file.getvalue()


def refresh(code: str, template: Catalog, folder: Path = FOLDER) -> list[str]:
    """Add new phrases, drop those that are gone, and compile. Returns those left to translate."""
    catalog = read_catalog(code, folder)
    catalog.update(template, no_fuzzy_matching=True)
    body = BytesIO()
    write_po(body, catalog, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    heading = _HEADING.format(name=LANGUAGES[code], code=code, plural_forms=catalog.plural_forms)
    path = source_path(code, folder)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(heading.encode() + body.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(catalog))
    missing = (message.id for message in catalog if message.id and not is_translated(message))
    return [forms if isinstance(forms, str) else forms[0] for forms in missing]
