"""What may pass as a name or a line of chat.

Every node must reach the same verdict, so the character classes are spelled out here and do not
follow the Unicode version of whichever Python is running.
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
_WIDE = re.compile(
    r"[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60"
    r"\uffe0-\uffe6\U0001f300-\U0001faff\U00020000-\U0003fffd]"
)


def check_name(name: str) -> str:
    """The name of a player or a table, if it will do. Raises `Refusal`."""
    if not name or name != name.strip():
        raise Refusal(Phrase("A name cannot be empty, or begin or end with a space. Type another."))
    if _UNSAFE.search(name):
        raise Refusal(Phrase("A name cannot hold control or direction characters. Type another."))
    if len(name) + len(_WIDE.findall(name)) > NAME_CELLS:
        reason = Phrase("A name can be {cells} letters wide at most. Shorten it.", cells=NAME_CELLS)
        raise Refusal(reason)
    return name


def folded(name: str) -> str:
    """Names that fold alike are one name."""
    return ucd_3_2_0.normalize("NFKC", name).casefold()


def as_text(text: str) -> str:
    """Someone's words with all that a terminal could obey taken out."""
    return _UNSAFE.sub("", text)
