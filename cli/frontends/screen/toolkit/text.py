"""Measuring, cutting and wrapping text by terminal cells, of which kana and kanji take two."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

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


@lru_cache(maxsize=128)
def shortened(names: tuple[str, ...], width: int) -> Mapping[str, str]:
    """Each name within the width. Names that begin alike lose their middles, so as to differ."""
    alike: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        alike.setdefault(fit(name, width), []).append(name)
    short = {group[0]: cut for cut, group in alike.items() if len(group) == 1}
    for group in alike.values():
        if len(group) > 1:
            tries = _abbreviations(group, width)
            fresh = (it for it in tries if len({*it} - {*short.values()}) == len(group))
            short.update(zip(group, next(fresh, [fit(it, width) for it in group]), strict=True))
    return short


def _abbreviations(names: Sequence[str], width: int) -> Iterator[list[str]]:
    """Ways to cut names that begin alike, the most telling first. The last is to number them."""
    columns = zip(*map(graphemes, names), strict=False)
    common = "".join(it[0] for it in takewhile(lambda it: len({*it}) == 1, columns))
    rests = [name[len(common) :] for name in names]
    if common.endswith(" ") and widest(rests) + 2 > width:  # "Taro" says more than "B…Tar".
        yield [fit(rest, width) for rest in rests]
    for kept in range(max(width - 1 - widest(rests), 1), -1, -1):
        start = head(common, kept).rstrip() + "…"
        yield [start + head(rest, width - cells(start)) for rest in rests]
    for first in (1, len(names) + 1):
        numbers = [str(number) for number in range(first, first + len(names))]
        yield [fit(names[0], width - len(number)) + number for number in numbers]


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
