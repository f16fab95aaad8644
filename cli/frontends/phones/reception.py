"""What the page can ask for: its words, a seat, the next view, and to have a tap carried out."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from cli.args.usage import read_name
from cli.frontends.phones.guest import PhoneGuest, PhoneInput, Version
from cli.frontends.phones.guest_list import ENDED, GuestList
from cli.frontends.phones.view_json import Json
from cli.frontends.phones.words import words_json
from cli.i18n import Voice
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api.intents import NewPhone
from net.api.snapshot import Phase
from net.wire.names import folded

if TYPE_CHECKING:
    from net.runtime.session import Session

LONGEST_POLL = 3.0
"""Only a new request shows that a phone is awake, so no poll is held for longer."""
SILENCE = 2 * LONGEST_POLL + 1


class Call(NamedTuple):
    token: str
    """Well formed, but it may be nobody's."""
    address: str
    voice: Voice
    body: bytes


class NotYet(Exception):
    """The program is still finding its table, so it cannot tell who has a seat."""


Handler = Callable[[Call], Awaitable[Json]]
"""It may raise `Refusal`, `NotYet`, or msgspec's errors for a bad body."""


class _Arrival(msgspec.Struct):
    key: str
    name: str = ""


class _Poll(msgspec.Struct):
    after: Version | None


class Reception:
    def __init__(self, session: "Session", guest_list: GuestList) -> None:
        self._session, self._guest_list = session, guest_list
        self._guests: dict[int, PhoneGuest] = {}
        self._opened_at = session.now()
        self._heard_at: dict[int, float] = {}

    @property
    def routes(self) -> dict[str, Handler]:
        return {
            "/words": self._words,
            "/invitation": self._invitation,
            "/join": self._join,
            "/view": self._view,
            "/input": self._input,
        }

    def is_seated(self, token: str) -> bool:
        return self._guest_list.guest_with(token) in self._session.guests

    def silent_guest(self, name: str) -> tuple[int, str]:
        """The number and the name of a guest whose seat may go to another phone."""
        for number in self._session.guests:
            if folded(self._name_of(number)) == folded(name):
                self._check_silent(number)
                return number, self._name_of(number)
        raise Refusal(Phrase("Nobody called {name} plays on a phone here.", name=name))

    def _check_silent(self, number: int) -> None:
        name = self._name_of(number)
        if self._session.now() - self._heard_at.get(number, self._opened_at) < SILENCE:
            reason = Phrase(
                "{name}'s phone still answers. A seat goes to another phone only while its own"
                " is off.",
                name=name,
            )
            raise Refusal(reason)

    def close(self) -> None:
        for guest in self._guests.values():
            guest.close()

    async def _words(self, call: Call) -> Json:
        return words_json(call.voice)

    async def _invitation(self, call: Call) -> Json:
        """What the door says to someone who has scanned a code. It takes no seat yet."""
        arrival = msgspec.json.decode(call.body, type=_Arrival)
        invitation = self._guest_list.opened_by(arrival.key, call.address)
        if name := invitation.guest and self._name_of(invitation.guest):
            welcome = Phrase("This code gives {name}'s seat to this phone.", name=name)
        elif settings := self._session.snapshot.settings:
            welcome = Phrase("You are invited to the table {table}.", table=settings.name)
        else:
            welcome = Phrase("Joining the table...")
        return {"welcome": call.voice.say(welcome), "name": name}

    async def _join(self, call: Call) -> Json:
        arrival = msgspec.json.decode(call.body, type=_Arrival)
        self._check_arrived()
        if not self.is_seated(call.token):
            invitation = self._guest_list.opened_by(arrival.key, call.address)
            if (number := invitation.guest) is None:
                self._let_go_of_leavers()  # One who comes back by name gets their number again.
                was = self._guest_list.guest_with(call.token)
                number = self._session.add_guest(read_name(arrival.name), was)
            else:
                self._check_silent(number)
                self._session.guest(number).act(NewPhone())
            self._guest_list.seat(number, call.token)
        return {"view": self._heard(call).json(call.voice)}

    async def _view(self, call: Call) -> Json:
        after = msgspec.json.decode(call.body, type=_Poll).after
        guest = self._heard(call)
        news = await guest.has_news(after, LONGEST_POLL)
        if not guest.closed:
            self._seat_of(call.token)  # It may have gone during the wait.
        return {"view": guest.json(call.voice) if news else None}

    async def _input(self, call: Call) -> Json:
        tap = msgspec.json.decode(call.body, type=PhoneInput)
        guest = self._heard(call)
        lines = guest.take(tap)
        return {"view": guest.json(call.voice), "lines": [*map(call.voice.say, lines)]}

    def _heard(self, call: Call) -> PhoneGuest:
        """The guest whose phone has just shown life. Raises `Refusal` if it has no seat."""
        number = self._seat_of(call.token)
        if number not in self._guests:
            self._guests[number] = PhoneGuest(self._session.guest(number))
        self._heard_at[number] = self._session.now()
        self._session.hear_guest(number)
        return self._guests[number]

    def _seat_of(self, token: str) -> int:
        if (number := self._guest_list.guest_with(token)) is None:
            raise Refusal(Phrase("This phone has no seat at the table."))
        if number not in self._session.guests:
            self._check_arrived()
            ending = self._session.guest(number).snapshot.ending
            raise Refusal((ending and ending.reason) or Phrase("You have left the table."))
        return number

    def _let_go_of_leavers(self) -> None:
        for number in self._guests.keys() - set(self._session.guests):
            self._guests.pop(number).close()
            del self._heard_at[number]

    def _check_arrived(self) -> None:
        if self._session.snapshot.phase is Phase.ARRIVING:
            raise NotYet

    def _name_of(self, number: int) -> str:
        if number not in self._session.guests:
            raise Refusal(ENDED)
        return self._session.guest(number).snapshot.me
