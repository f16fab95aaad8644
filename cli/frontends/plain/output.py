"""Phrases as plain mode writes them: one to a line, with cards in words and no control codes."""

from collections.abc import Iterable

from cli.app.launch import Launcher
from cli.i18n import Style, Voice
from daifugo.phrase import Phrase
from net.wire.names import as_text


def in_words(launcher: Launcher, phrases: Iterable[Phrase]) -> list[str]:
    voice = Voice(launcher.preferences.voice.language, Style.WORDS)
    return [as_text(voice.say(phrase)) for phrase in phrases]


def tell(launcher: Launcher, *phrases: Phrase) -> None:
    for line in in_words(launcher, phrases):
        print(line, flush=True)
