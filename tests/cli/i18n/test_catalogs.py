"""The catalogs match the source, and the compiled copies match the catalogs."""

import gettext
import re
from functools import cache
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import read_mo

from cli import i18n
from cli.i18n import DOMAIN
from cli.i18n.locale.refresh import (
    TRANSLATED,
    compiled,
    extract,
    is_translated,
    phrase_calls,
    read_catalog,
    refresh,
    source_path,
)
from daifugo.phrase import Phrase, Plural

REMEDY = "run `python -m cli.i18n.locale`, and translate what it lists"
CARDS = ("{count} card", "{count} cards")


@cache
def calls():
    return list(phrase_calls())


@cache
def messages(language):
    return [message for message in read_catalog(language) if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(template):
    """Each with its format spec or conversion, so that those are refused."""
    fields = Formatter().parse(template)
    return {f"{name}{spec}{how or ''}" for _, name, spec, how in fields if name is not None}


def test_every_template_is_a_literal_that_its_values_fit():
    for path, call, templates in calls():
        place, keywords = f"{path}:{call.lineno}", {keyword.arg for keyword in call.keywords}
        assert templates, place
        # A form may say "a card" and leave the count out.
        optional = {"count"} if len(templates) > 1 else set()
        for template in templates:
            assert None in keywords or placeholders(template) | optional == keywords, place


def test_no_singular_is_also_a_phrase_of_its_own():
    """A catalog has one entry for each English singular."""
    distinct = {templates for *_, templates in calls() if templates}
    singulars = [singular for singular, *_ in distinct]
    assert {each for each in singulars if singulars.count(each) > 1} == set()


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_string_is_missing_or_stale(language):
    wanted = {templates for *_, templates in calls()}
    found = {forms(message.id) for message in messages(language) if is_translated(message)}
    assert wanted - found == set(), REMEDY
    assert found - wanted == set(), REMEDY


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_keeps_its_placeholders_and_flags(language):
    flags = re.compile(r"--[a-z][a-z-]*[a-z]")
    for message in filter(is_translated, messages(language)):
        template = forms(message.id)[-1]
        optional = {"count"} if message.pluralizable else set()
        for translated in forms(message.string):
            assert placeholders(translated) | optional == placeholders(template) | optional
            assert set(flags.findall(translated)) == set(flags.findall(template)), template
            assert translated.count("\n") == template.count("\n"), template


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_copy_is_up_to_date(language):
    def entries(data):
        return {forms(m.id): forms(m.string) for m in read_mo(BytesIO(data)) if m.id}

    shipped = source_path(language).with_suffix(".mo").read_bytes()
    assert entries(shipped) == entries(compiled(read_catalog(language))), REMEDY


def test_a_template_that_is_no_literal_is_found(tmp_path):
    (tmp_path / "cli").mkdir()
    source = 'Phrase(f"{x}")\nPhrase("a" " b")\nPhrase(text)\nPlural("a", "b")\nPlural("a", b)\n'
    (tmp_path / "cli" / "a.py").write_text(source)
    assert [forms for *_, forms in phrase_calls(tmp_path)] == [(), ("a b",), (), ("a", "b"), ()]


def test_a_phrase_is_found_inside_an_f_string_or_another_phrase(tmp_path):
    (tmp_path / "cli").mkdir()
    (tmp_path / "cli" / "a.py").write_text("""f"{Phrase('a', x=say(Phrase('b')))}" """)
    assert [message.id for message in extract(tmp_path) if message.id] == ["a", "b"]


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """Write a catalog, refresh it for some phrases, and speak from the result."""

    def run(language, text, *wanted):
        path = source_path(language, tmp_path)
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
        template = Catalog()
        for phrase in wanted:
            template.add(phrase)
        missing = refresh(language, template, tmp_path)
        monkeypatch.setattr(
            i18n, "translations", lambda code: gettext.translation(DOMAIN, tmp_path, [code])
        )
        return missing

    return run


def test_a_refresh_adds_drops_and_keeps(translate, tmp_path):
    text = 'msgid "Rich Man"\nmsgstr "Rikas mies"\n\nmsgid "Gone"\nmsgstr "Poissa"\n'
    assert translate("fi", text, "Rich Man", 'A "new"\none') == ['A "new"\none']
    kept = {message.id: message.string for message in read_catalog("fi", tmp_path) if message.id}
    assert kept == {"Rich Man": "Rikas mies", 'A "new"\none': ""}


def test_a_fuzzy_translation_is_listed_and_never_shown(translate):
    assert translate("fi", '#, fuzzy\nmsgid "Pass"\nmsgstr "Sola"\n', "Pass") == ["Pass"]
    assert i18n.Voice("fi").say(Phrase("Pass")) == "Pass"


@pytest.mark.parametrize(
    ("language", "strings", "said"),
    [
        ("fi", ["{count} kortti", "{count} korttia"], ["0 korttia", "1 kortti", "2 korttia"]),
        ("ja", ["{count}枚"], ["0枚", "1枚", "2枚"]),
        ("fi", ["{count} kortti", ""], ["0 cards", "1 card", "2 cards"]),
    ],
)
def test_a_plural_follows_the_languages_own_rule(translate, language, strings, said):
    text = 'msgid "{}"\nmsgid_plural "{}"\n'.format(*CARDS)
    text += "".join(f'msgstr[{n}] "{string}"\n' for n, string in enumerate(strings))
    translate(language, text, CARDS)
    assert [i18n.Voice(language).say(Plural(*CARDS, count=count)) for count in range(3)] == said
