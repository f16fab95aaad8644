"""What may pass as a name or a line of chat.

Every node must reach the same verdict, so the character classes are spelled out here and do not
follow the Unicode version of whichever Python is running.

`check_visible_name` and `appearance` are the rule at a table. `check_name` and `folded` are the
looser rule by which older logs were written and players' folders are named, so they never change.
"""

import re
from unicodedata import ucd_3_2_0

from daifugo.errors import Refusal
from daifugo.phrase import Phrase

NAME_CELLS = 24
CHAT_LENGTH = 300

# Controls, line breaks, bidi marks, invisible characters and halves of surrogate pairs.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]"
)
_SPACES = " \xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# The rest of Unicode's default ignorable characters: joiners, variation selectors and the like.
_IGNORABLE = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\ufff0-\ufff8"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Spaces, and what is drawn as one: Hangul fillers, the empty Braille cell and the like.
_BLANKS = re.compile(rf"[{_SPACES}\u115f\u1160\u2800\u3164\uffa0\ufffc\U00016fe4\U0001d159]+")
# Cyrillic and then Greek letters that pass for Latin ones, as capitals or as small letters.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіјѕ" + "αβεζηικμνορτυχ",
    "abekmhopctyxijs" + "abezhikmnoptyx",
)
# Where Unicode 14 has letters that fold and that Unicode 3.2 lacked. A letter's folding never
# changes, so only letters newer than these could fold on one Python and not on another.
_CASED_BY_14 = re.compile(
    r"[\u023a-\u0376\u037f\u03cf-\u052e\u10c7\u10cd\u13f8-\u13fd\u1c80-\u1c88\u1c90-\u1cba"
    r"\u1cbd-\u1cbf\u1e9e-\u1efe\u2c00-\u2cf2\ua640-\ua69a\ua722-\ua7c9\ua7d0\ua7d6-\ua7d8"
    r"\ua7f5\uab70-\uabbf\U00010426-\U00010427\U000104b0-\U000104d3\U00010570-\U0001057a"
    r"\U0001057c-\U0001058a\U0001058c-\U00010592\U00010594-\U00010595\U00010c80-\U00010cb2"
    r"\U000118a0-\U000118bf\U00016e40-\U00016e5f\U0001e900-\U0001e921]"
)
_WIDE = (
    (0x1100, 0x115F),
    (0x2E80, 0xA4CF),
    (0xAC00, 0xD7A3),
    (0xF900, 0xFAFF),
    (0xFE30, 0xFE6F),
    (0xFF00, 0xFF60),
    (0xFFE0, 0xFFE6),
    (0x1F300, 0x1FAFF),
    (0x20000, 0x3FFFD),
)


def check_name(name: str) -> str:
    """The name of a player or a table, if it will do. Raises `Refusal`."""
    if not name or name != name.strip(_SPACES):
        raise Refusal(Phrase("A name cannot be empty, or begin or end with a space. Type another."))
    if _UNSAFE.search(name):
        raise Refusal(Phrase("A name cannot hold control or direction characters. Type another."))
    wide = sum(first <= ord(letter) <= last for letter in name for first, last in _WIDE)
    if len(name) + wide > NAME_CELLS:
        reason = Phrase("A name can be {cells} letters wide at most. Shorten it.", cells=NAME_CELLS)
        raise Refusal(reason)
    return name


def check_visible_name(name: str) -> str:
    """As `check_name`, and there must be something to see."""
    marks_or_spaces = ("Mn", "Me", "Zs")
    if all(ucd_3_2_0.category(it) in marks_or_spaces for it in appearance(check_name(name))):
        raise Refusal(Phrase("A name cannot be empty, or begin or end with a space. Type another."))
    return name


def appearance(name: str) -> str:
    """Names with one appearance are one name: people could not tell them apart."""
    seen = folded(_IGNORABLE.sub("", as_text(name)))
    return _BLANKS.sub(" ", seen).strip(" ").translate(_LOOKALIKES)


def folded(name: str) -> str:
    """The name without its letter case, or the width of its letters."""
    letters = ucd_3_2_0.normalize("NFKC", name)
    return "".join(it.casefold() if _is_in_unicode_14(it) else it for it in letters)


def _is_in_unicode_14(letter: str) -> bool:
    """Exact for every letter that has a folding."""
    return ucd_3_2_0.category(letter) != "Cn" or _CASED_BY_14.match(letter) is not None


def as_text(text: str) -> str:
    """Someone's words with all that a terminal could obey taken out."""
    return _UNSAFE.sub("", text)
