"""What a controller needs to invite phones, and what the person is told to show them."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from daifugo.phrase import Phrase


class Poster(NamedTuple):
    """An open invitation, as it is put up for phones to see."""

    address: str
    secret: str
    code: str
    """For a phone with no camera."""
    seat_of: str | None = None
    """The guest whose seat it hands to another phone. Without one, it is for any newcomer."""

    @property
    def url(self) -> str:
        """For the QR code. A browser sends the fragment to nobody."""
        return f"http://{self.address}/#{self.secret}"

    @property
    def lines(self) -> tuple[Phrase, ...]:
        half = len(self.code) // 2
        code = f"{self.code[:half]} {self.code[half:]}"
        return (
            Phrase("On a phone, open {address}", address=self.address),
            Phrase("Code: {code}", code=code),
            self._caution(),
        )

    def _caution(self) -> Phrase:
        if self.seat_of is not None:
            return Phrase("This gives {name}'s seat to another phone.", name=self.seat_of)
        if self.address.startswith("127."):
            return Phrase("No phone can reach this address. Run daifugo doctor.")
        return Phrase("This computer holds the phones' hands, and the link is not encrypted.")


@dataclass(frozen=True, slots=True)
class InvitePhones:
    name: str = ""
    """Of the guest who needs another phone. Without one, the invitation is for any newcomer."""


@dataclass(frozen=True, slots=True)
class StopInviting:
    pass


class Inviter(Protocol):
    @property
    def poster(self) -> Poster | None: ...
    def invite(self, name: str = "") -> Poster: ...
    def stop_inviting(self) -> None: ...
