"""Plain mode's lines and questions: one phrase to a line, cards in words, and no control codes."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from cli.app.launch import Launcher
from cli.client import commands
from cli.client.commands import SPELLINGS
from cli.client.wording.vocabulary import fold
from cli.frontends.lines import read_line
from cli.i18n import Style, Voice
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.wire.names import as_text


def in_words(launcher: Launcher, phrases: Iterable[Phrase]) -> list[str]:
    voice = Voice(launcher.preferences.voice.language, Style.WORDS)
    return [as_text(voice.say(phrase)) for phrase in phrases]


def tell(launcher: Launcher, *phrases: Phrase) -> None:
    for line in in_words(launcher, phrases):
        print(line, flush=True)


if TYPE_CHECKING:
    from net.lan.discovery.listing import Listing

T = TypeVar("T")


def numbered(labels: Sequence[Phrase | str]) -> list[Phrase]:
    return [Phrase("{number}. {choice}", number=n, choice=c) for n, c in enumerate(labels, 1)]


async def pick(launcher: Launcher, choices: Sequence[tuple[Phrase | str, T]]) -> T | None:
    """None for an empty line, `quit` or the end of input."""
    tell(launcher, *numbered([label for label, _ in choices]))
    numbers = {str(number): value for number, (_, value) in enumerate(choices, 1)}
    while True:
        tell(launcher, Phrase("Type a number, or press Enter to go back."))
        word = fold(await read_line() or "").strip()
        if word in numbers or not word or SPELLINGS.get(word) is commands.QUIT:
            return numbers.get(word)


async def ask_name(launcher: Launcher) -> str | None:
    """Asks, and remembers the answer. None at the end of input."""
    while True:
        tell(
            launcher, Phrase("What is your name? Enter alone makes it {name}.", name=launcher.name)
        )
        if (line := await read_line()) is None:
            return None
        try:
            launcher.remember(name=line.strip() or launcher.name)
        except Refusal as refusal:
            tell(launcher, refusal.reason)
        else:
            return launcher.name


async def choose_table(launcher: Launcher) -> "Listing | None":
    async with launcher.browser(lambda: None) as browser:
        tables = await browser.settle()
    labels = [Phrase("{table}, with {names}", table=at.table, names=at.players) for at in tables]
    return await pick(launcher, list(zip(labels, tables, strict=True)))
