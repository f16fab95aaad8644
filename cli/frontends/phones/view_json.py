"""One guest's view as the page draws it, with every phrase said. page/view.js has the types."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from zlib import crc32

from cli.client import commands
from cli.client.draft import Slot
from cli.client.offering import Kind, Offer
from cli.client.seating import Laid, Seat
from cli.client.view import HandCard, TableView
from cli.client.wording.line import Line, Tone
from cli.client.wording.rules import rules_in_force, rules_summary
from cli.i18n import Spaced, Style, Voice
from daifugo.cards import JOKER, Card
from daifugo.moves import Play
from daifugo.phrase import Phrase, Plural
from daifugo.rules.ruleset import Rules
from daifugo.seats import Title, title_of
from net.api.snapshot import Phase, Player

Json = dict[str, object]

PLAYS_SHOWN = 4
COLOURS = 12
SEAT_LETTERS = 7
"""So much of a name fits under its seat on any phone."""
_NOT_FOR_PHONES = (
    # The page shows these all the time, or has a place of its own for them.
    *(commands.PLAYERS, commands.STATUS, commands.LOG, commands.RULES, commands.SAY),
    # These need a keyboard, a large screen or the computer's own files.
    *(commands.HELP, commands.REPLAY, commands.SAVE_RULES),
)
_PLACES = {Kind.MOVE: "move", Kind.NEXT: "main", Kind.PASS: "side", Kind.MENU: "menu"}
"""Any other kind of offer lies above the hand."""


def key_of(slot: Slot) -> str:
    return f"{slot.card}/{slot.copy}"


def offers_in(view: TableView) -> list[Offer]:
    """All that this view lets a phone ask for. The page names an offer by its index here."""
    menu = [offer for offer in view.menu if offer.command not in _NOT_FOR_PHONES]
    return [*view.offers, *menu, *(choice for offer in menu for choice in offer.choices)]


def view_json(view: TableView, voice: Voice) -> Json:
    return _Teller(view, voice).everything()


def line_json(line: Line, voice: Voice) -> Json:
    return {"text": voice.say(line.text), "tone": line.tone.name.lower()}


class _Teller:
    def __init__(self, view: TableView, voice: Voice) -> None:
        self._view, self._snapshot = view, view.snapshot
        self._voice, self._show = voice, voice.show
        self._aloud = replace(voice, style=Style.WORDS).show
        """For a screen reader."""

    def everything(self) -> Json:
        view, show, note = self._view, self._show, self._note()
        mine = next((at for at, seat in enumerate(view.seats) if seat.mine), None)
        others = view.seats if mine is None else view.seats[mine + 1 :] + view.seats[:mine]
        question, call = view.question, view.call
        return {
            "heading": show(self._heading()),
            "me": self._me(),
            "board": self._board(),
            "seats": [self._seat(seat) for seat in others],
            "pile": [self._play(laid) for laid in view.pile[-PLAYS_SHOWN:]],
            "pileLabel": self._aloud(self._pile_in_words()),
            "dealing": self._snapshot.phase is Phase.DEALING,
            "revolution": view.low_wins,
            "conditions": [*map(show, view.conditions)],
            "myTurn": self._my_turn,
            "prompt": show(self._prompt()),
            "note": note and line_json(note, self._voice),
            "progress": self._snapshot.progress,
            "namesBomb": view.names_a_bomb,
            "hand": [self._held(card) for card in view.hand],
            "picked": [key_of(card.slot) for card in view.hand if card.picked],
            "offers": [*self._offers()],
            "call": show(call.question) if call and call.question != view.prompt else "",
            "question": question and {"text": show(question.text), "yes": show(question.title)},
            "rules": _rules_in_words(self._snapshot.rules, self._voice),
        }

    # What the person is told

    @property
    def _my_turn(self) -> bool:
        view = self._view
        return view.my_turn and not (view.wait or view.at.stepped_away)

    def _heading(self) -> object:
        number, settings = self._snapshot.number, self._snapshot.settings
        if settings is None or not number or self._view.at.over:
            return ""
        if settings.rounds:
            return Phrase("Round {number} of {rounds}", number=number, rounds=settings.rounds)
        return Phrase("Round {number}", number=number)

    def _prompt(self) -> Phrase:
        """On this person's turn it always begins alike, since a screen reader reads it out."""
        prompt = self._view.prompt
        if self._my_turn and not prompt.template.startswith("Your turn"):
            return Phrase("Your turn. {prompt}", prompt=prompt)
        return prompt

    def _note(self) -> Line | None:
        """The one line under the prompt."""
        view, preview = self._view, self._view.preview
        if view.notice:
            return view.notice
        if preview and not preview.ok and view.my_turn:
            return Line(preview.why or preview.text, Tone.WARNING)
        if preview and preview.warnings:
            return Line(preview.warnings[0], Tone.WARNING)
        if preview and preview.ok:
            return Line(preview.notes[0] if preview.notes else preview.text)
        if view.exposure and not view.pile and not view.remarks:
            return Line(view.exposure, Tone.WARNING)
        if view.at.over:
            return None
        remark = (view.remarks or (view.why_no_cards,))[0]
        return Line(remark) if remark and remark != view.prompt else None

    # People

    @cached_property
    def _players(self) -> dict[str, Player]:
        return {player.name: player for player in self._snapshot.players}

    @cached_property
    def _colours(self) -> dict[str, int]:
        """A name has a colour of its own, and gives way only to one that wants the same."""
        colours: dict[str, int] = {}
        for name in sorted(self._players):
            wishes = ((_colour(name) + 5 * step) % COLOURS for step in range(COLOURS))
            colours[name] = next((it for it in wishes if it not in colours.values()), 0)
        return colours

    def _person(self, name: str, title: Title | None = None) -> Json:
        player, shown = self._players.get(name), self._show(name)
        return {
            "name": shown,
            "bot": player is not None and player.bot,
            "colour": self._colours.get(name, _colour(name)),
            "title": title or (player and player.title),
        }

    def _me(self) -> Json:
        seat = next((seat for seat in self._view.seats if seat.mine), None)
        over = self._view.at.over  # Titles are for the next round, and there is none.
        about: list[object] = []
        if seat and not over and (title := seat.title_won or seat.title):
            about.append(title)
        if seat and self._snapshot.results:
            about.append(_points(seat.player.score))
        person = self._person(self._snapshot.me, Title.COMMONER if over else None)
        return {"person": person, "status": " · ".join(map(self._show, about))}

    def _seat(self, seat: Seat) -> Json:
        absence, action = seat.absence and seat.absence.what, seat.action
        swept_away = action and action.tone is Tone.QUIET and isinstance(action.what, Play)
        did = action.what if action and not swept_away else None
        title = None if seat.player.title is Title.COMMONER else seat.title
        status = absence or seat.title_won or did or title or ""
        cards = seat.cards and Plural("{count} card", "{count} cards", count=seat.cards)
        about = (seat.player.name, seat.title, cards, status != seat.title and status)
        return {
            "person": self._person(seat.player.name),
            "short": self._show(_told_apart(seat.player.name, self._players)),
            "cards": seat.cards,
            "status": self._show(status),
            "label": self._aloud(tuple(filter(None, about))),
            "inTurn": seat.in_turn,
            "resting": seat.absence is not None or seat.place is not None,
        }

    # Cards

    def _held(self, held: HandCard) -> Json:
        card = held.slot.card
        name = self._aloud(card)
        remark: object = Phrase("Just given to you") if held.given else ""
        if held.held is not None:
            remark = Phrase("You hold {count}", count=held.held)
        elif held.playable is False:
            remark = Phrase("Cannot be played now")
        return {
            **_card(card),
            "key": key_of(held.slot),
            "label": name[0].upper() + name[1:],
            "remark": self._show(remark),
            "playable": held.playable,
            "given": held.given,
            "held": held.held,
        }

    def _play(self, laid: Laid) -> Json:
        play = laid.cards if isinstance(laid.cards, Play) else Play(laid.cards)
        jokers = [
            {**_card(JOKER), "shows": it.rank and _card(Card(it.rank, it.suit))}
            for it in play.jokers
        ]
        return {
            "by": self._show(self._snapshot.players[laid.seat].name),
            "cards": [*map(_card, play.naturals), *jokers],
            "beaten": laid.beaten,
            "gift": laid.receiver is not None,
        }

    def _pile_in_words(self) -> Phrase:
        pile = self._view.pile
        if not pile or pile[-1].beaten or pile[-1].receiver is not None:
            return Phrase("The pile is empty.")
        name = self._snapshot.players[pile[-1].seat].name
        return Phrase("On the pile: {cards}, from {name}.", cards=pile[-1].cards, name=name)

    # Buttons

    def _offers(self) -> Iterator[Json]:
        view, offers = self._view, offers_in(self._view)
        second_steps = sum(len(offer.choices) for offer in offers)
        for number, offer in enumerate(offers[: len(offers) - second_steps]):
            label, place = offer.label, self._place_of(offer)
            if place == "tool":
                if not view.hand:
                    continue
                label = commands.HINT.label
            yield {
                **self._button(label, place),
                "id": number,
                "enabled": offer.input is not None and (place != "tool" or view.my_turn),
                "urged": offer.kind is Kind.COMPLETE or (place == "side" and view.must_pass),
                "chosen": offer.chosen if offer.kind in (Kind.BIND, Kind.JOKER) else None,
                "needsText": offer.needs_text,
                "choices": [self._choice(it, offers.index(it)) for it in offer.choices],
            }
        # The buttons keep their places between turns, so that nothing moves under a thumb.
        if view.hand and not view.next_step:
            taken = {self._place_of(offer) for offer in view.offers}
            if "side" not in taken:
                yield self._button(commands.PASS.label, "side")
            if not taken & {"move", "main"}:
                yield self._button(commands.PLAY.label, "main")

    def _place_of(self, offer: Offer) -> str:
        if offer.command is commands.HINT:
            return "tool"
        if offer.kind is Kind.URGENT and offer.command is commands.REMATCH:
            return "main"
        if offer.kind is Kind.COMPLETE and not self._view.my_turn:
            return "main"
        return _PLACES.get(offer.kind, "above")

    def _button(self, label: object, place: str) -> Json:
        return {"label": self._show(label), "place": place, "enabled": False, "chosen": None}

    def _choice(self, choice: Offer, number: int) -> Json:
        """Its label is a line to type, of which a button needs only the operand."""
        label = choice.label[-1] if isinstance(choice.label, Spaced) else choice.label
        return {"id": number, "label": self._show(label)}

    # Between rounds

    def _board(self) -> Json | None:
        view, snapshot = self._view, self._snapshot
        title: object
        if snapshot.phase in (Phase.DEALING, Phase.PLAYING):
            return None
        if snapshot.phase is Phase.OVER:
            title, rows, notes = view.winners or "", self._final_rows(), [*self._honours()]
        elif snapshot.phase is Phase.RESULTS and view.places:
            title = Phrase("Results of round {number}", number=snapshot.results[-1].number)
            rows, notes = self._result_rows(), [*view.others]
        else:
            title = snapshot.settings.name if snapshot.settings else ""
            rows, notes = self._lobby_rows(), [*view.rules[:1], *view.others]
        return {
            "title": self._show(title),
            "won": view.winners is not None,
            "rows": [*rows],
            "notes": [*map(self._show, notes)],
        }

    def _row(self, name: str, status: object, title: Title | None = None, **more: object) -> Json:
        person, me = self._person(name, title), name == self._snapshot.me
        return {"person": person, "me": me, "status": self._show(status), **more}

    def _lobby_rows(self) -> Iterator[Json]:
        for seat in self._view.seats:
            yield self._row(
                seat.player.name, seat.absence.what if seat.absence else seat.whose or ""
            )

    def _result_rows(self) -> Iterator[Json]:
        places = self._view.places
        for at, place in enumerate(places):
            player = self._players.get(place.name)
            ready = player is not None and player.ready and not player.bot
            yield self._row(
                place.name,
                place.title,
                title_of(at, len(places)),
                place=at + 1,
                points=f"{place.points:+}",
                score=str(self._snapshot.scores.get(place.name, 0)),
                ready=self._show(commands.READY.label) if ready else None,
            )

    def _final_rows(self) -> Iterator[Json]:
        for place, name, score in self._view.standings:
            title = Title.RICH if name in self._snapshot.winners else Title.COMMONER
            ready = self._show(commands.REMATCH.label) if name in self._snapshot.rematch else None
            yield self._row(name, "", title, place=place, score=str(score), ready=ready)

    def _honours(self) -> Iterator[Phrase]:
        for title, names, detail in self._view.honours:
            yield Phrase("{title}: {names}. {detail}.", title=title, names=names, detail=detail)


@lru_cache(maxsize=6)
def _rules_in_words(rules: Rules | None, voice: Voice) -> tuple[str, ...]:
    return tuple(map(voice.say, (rules_summary(rules), *rules_in_force(rules)))) if rules else ()


def _told_apart(name: str, names: Iterable[str]) -> str:
    """The page cuts a long name's end off. One that begins like another loses its middle."""
    others = [it for it in names if it != name]
    shared = sum(any(it.startswith(name[: at + 1]) for it in others) for at in range(len(name)))
    return f"{name[0]}…{name[shared - 3 :].lstrip()}" if shared >= SEAT_LETTERS else name


def _colour(name: str) -> int:
    return crc32(name.encode()) % COLOURS


def _card(card: Card) -> Json:
    return {"rank": str(card.rank), "suit": card.suit}


def _points(score: int) -> Phrase:
    return Plural("{count} point", "{count} points", count=score)
