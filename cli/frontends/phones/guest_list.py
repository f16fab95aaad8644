"""Who gets in: the invitations that are open, and which phone has which seat.

A phone makes its own token and shows it when it joins, so a join that is sent twice counts once.
Only a token's digest is kept. The file therefore opens nobody's hand.
"""

import logging
import secrets
import unicodedata
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec

from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.storage import disk

CODE_DIGITS = 6
TRIES_FOR_EACH_ADDRESS = 5
TRIES_IN_ALL = 20
ENDED = Phrase("This invitation has ended. Scan the code on the computer again.")

_log = logging.getLogger(__name__)


class Invitation(msgspec.Struct, frozen=True):
    secret: str
    """For the QR code. It is too long to guess."""
    code: str
    """For typing. It is short, so only a few tries are allowed."""
    guest: int | None = None
    """The guest whose seat it hands to a new phone. Without one, it is for any newcomer."""

    @classmethod
    def fresh(cls, guest: int | None = None) -> "Invitation":
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        return cls(secrets.token_urlsafe(16), code, guest)


class _Kept(msgspec.Struct):
    """What is kept with the match, so that an open page finds its seat after a restart."""

    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    invitation: Invitation | None = None
    digests: dict[int, str] = {}


class GuestList:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._kept = _read(path)
        self._replacement: Invitation | None = None
        self._wrong_codes = Counter[str]()

    @property
    def port(self) -> int | None:
        return self._kept.port

    @property
    def inviting(self) -> bool:
        return self._kept.invitation is not None

    def keep_port(self, port: int) -> None:
        self._kept.port = port
        self._save()

    def invite(self, guest: int | None = None) -> Invitation:
        """The one for newcomers, or a new one to a guest's seat, which works once.

        Codes that someone has guessed at are replaced, and so the tries can begin again.
        """
        general = self._kept.invitation
        if self._wrong_codes:
            general = general and Invitation(general.secret, Invitation.fresh().code)
            self._wrong_codes.clear()
        self._replacement = None if guest is None else Invitation.fresh(guest)
        invitation = self._replacement or general or Invitation.fresh()
        self._kept.invitation = general if self._replacement else invitation
        self._save()
        return invitation

    def stop_inviting(self) -> None:
        self._kept.invitation = self._replacement = None
        self._save()

    def is_open(self, invitation: Invitation) -> bool:
        return invitation in (self._kept.invitation, self._replacement)

    def opened_by(self, key: str, address: str) -> Invitation:
        """The invitation that has this secret or code. Raises `Refusal`."""
        invitations = [it for it in (self._kept.invitation, self._replacement) if it]
        for invitation in invitations:
            if _same(key, invitation.secret):
                return invitation
        code = "".join(unicodedata.normalize("NFKC", key).replace("-", " ").split())
        if len(code) > 2 * CODE_DIGITS:
            raise Refusal(ENDED)
        wrong = self._wrong_codes
        if wrong[address] >= TRIES_FOR_EACH_ADDRESS or wrong.total() >= TRIES_IN_ALL:
            raise Refusal(Phrase("Too many wrong codes. Scan the QR code, or ask for a new code."))
        for invitation in invitations:
            if _same(code, invitation.code):
                return invitation
        wrong[address] += 1
        raise Refusal(Phrase("That is not the code. Check it on the computer's screen."))

    def seat(self, guest: int, token: str) -> None:
        """From now on this token, and no other, is that guest's."""
        digest = _digest(token)
        others = {number: it for number, it in self._kept.digests.items() if it != digest}
        self._kept.digests = {**others, guest: digest}
        if self._replacement and self._replacement.guest == guest:
            self._replacement = None
        self._save()

    def guest_with(self, token: str) -> int | None:
        digest = _digest(token)
        return next((guest for guest, it in self._kept.digests.items() if it == digest), None)

    def _save(self) -> None:
        disk.write_whole(self._path, msgspec.json.encode(self._kept))


def _read(path: Path) -> _Kept:
    with disk.using(path):
        try:
            return msgspec.json.decode(path.read_bytes(), type=_Kept)
        except FileNotFoundError:
            return _Kept()
        except ValueError:
            # The seats themselves are in the match's log, and a new code gives each one back.
            _log.warning("%s is damaged, so every phone needs a new code", path)
            return _Kept()


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(), wanted.encode())
