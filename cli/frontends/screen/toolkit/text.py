"""Measuring, cutting and wrapping text by terminal cells, of which kana and kanji take two."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from wcwidth import iter_graphemes, wcswidth

_OPENERS, _CLOSERS = "（「『", "、。，．：；！？）」』ーっゃゅょッャュョ"


def graphemes(text: str) -> Iterable[str]:
    """What a person sees as single characters: a flag is one, and so is a letter with accents."""
    return text if text.isascii() else iter_graphemes(text)


@lru_cache(maxsize=4096)
def grapheme_cells(grapheme: str) -> int:
    return max(wcswidth(grapheme), 0)


def is_unsure(grapheme: str) -> bool:
    """Whether a terminal may give it another width than `grapheme_cells` does.

    Many draw each code point of a sequence by itself, and old ones take an emoji for one cell.
    """
    early_emoji = grapheme < "\u2e80" and grapheme_cells(grapheme) == 2
    return len(grapheme) > 1 or grapheme > "\uffff" or early_emoji


@lru_cache(maxsize=2048)
def cells(text: str) -> int:
    return sum(map(grapheme_cells, graphemes(text)))


def widest(texts: Iterable[str]) -> int:
    return max(map(cells, texts), default=0)


def head(text: str, width: int) -> str:
    """As much of the beginning as fits."""
    at = 0
    for grapheme in graphemes(text):
        width -= grapheme_cells(grapheme)
        if width < 0:
            break
        at += len(grapheme)
    return text[:at]


def fit(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider."""
    if cells(text) <= width:
        return text
    return head(text, width - 1).rstrip() + "…" if width > 0 else ""


@lru_cache(maxsize=512)
def wrap(text: str, width: int, most: int | None = None) -> tuple[str, ...]:
    """The text in lines. If there are more than `most`, the last ends in an ellipsis."""
    width = max(width, 2)
    lines, line, used = [], "", 0
    for word in _words(text):
        if line and used + cells(word) > width:
            lines.append(line.rstrip())
            line, word, used = "", word.lstrip(), 0
        line, used = line + word, used + cells(word)
        while used > width:
            lines.append(head(line, width) or line[0])
            line = line[len(lines[-1]) :]
            used = cells(line)
    if line:
        lines.append(line.rstrip())
    if most is not None and len(lines) > most:
        return (*lines[: most - 1], head(lines[most - 1], width - 1) + "…") if most > 0 else ()
    return tuple(lines)


def _words(text: str) -> Iterator[str]:
    """The pieces that a line may end after: words, and Japanese letters with their marks."""
    word = last = ""
    for letter in graphemes(text):
        spaced = (last == " ") != (letter == " ")
        wide = 2 in (grapheme_cells(last), grapheme_cells(letter))
        if word and (spaced or (wide and last not in _OPENERS and letter not in _CLOSERS)):
            yield word
            word = ""
        word, last = word + letter, letter
    yield word
