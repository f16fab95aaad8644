"""Names and values as people write them: any case, hyphens, many words for yes, and typos."""

import difflib
import unicodedata
from collections.abc import Iterable

from daifugo.phrase import Phrase

LONGEST_WORD = 64

_TRUTH = {
    **dict.fromkeys(("yes", "y", "on", "true", "1"), True),
    **dict.fromkeys(("no", "n", "off", "false", "0", "none", "never"), False),
}


def fold(word: str) -> str:
    """The one spelling of `Eight-Cut`, `eight cut` and `ｅｉｇｈｔ＿ｃｕｔ`: `eight_cut`."""
    return "_".join(unicodedata.normalize("NFKC", word).casefold().replace("-", " ").split())


def truth(word: str) -> bool | None:
    """What a word for yes or no means. None for any other word."""
    return _TRUTH.get(fold(word))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, if any is close."""
    word, known = fold(word[:LONGEST_WORD]), list(known)
    close = difflib.get_close_matches(word, known, n=1)
    partly = (name for name in known if len(word) > 2 and word in name)
    return close[0] if close else next(partly, None)


def quoted(text: str) -> str:
    """Anyone's text, made safe to show: short, in quotes, with control codes spelled out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def none_of(option: str, text: str, words: Iterable[str]) -> Phrase:
    """Why an option that takes one of `words` cannot be `text`."""
    known, value = tuple(words), quoted(text)
    if guess := nearest(text, (word for word in known if not word.isdigit())):
        return Phrase(
            "{option} cannot be {value}. Did you mean {guess}? It takes one of: {known}.",
            option=option,
            value=value,
            guess=guess,
            known=known,
        )
    return Phrase(
        "{option} cannot be {value}. It takes one of: {known}.",
        option=option,
        value=value,
        known=known,
    )
