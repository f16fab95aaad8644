"""All that one person sees of the table at one moment.

It holds values and phrases, never cells, keys or HTML. Each part is worked out when it is first
asked for, so a front end pays only for what it draws.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from cli.client import offering
from cli.client.choices import playable
from cli.client.circumstances import Circumstances
from cli.client.draft import Draft, Slot, names_a_bomb, pickable, pile_key, slots, slots_in
from cli.client.honours import Honour, honours
from cli.client.offering import Kind, Offer
from cli.client.parsing.previews import Preview, preview
from cli.client.seating import Laid, Seat, laid_out, seats_of
from cli.client.wording.ending import Placing, placings, winners_line
from cli.client.wording.line import Line
from cli.client.wording.people import exposure, others_present
from cli.client.wording.prompts import GIFT_HELD, conditions, prompt_for_buttons, watching
from cli.client.wording.rules import rules_in_force, rules_summary, title_name
from daifugo.cards import Card
from daifugo.engine.events import Discarded, Event, Gave, Passed, Played
from daifugo.phrase import Phrase
from daifugo.seats import Title, title_of
from net.api.snapshot import Phase, Snapshot, Wait

if TYPE_CHECKING:
    from daifugo.coach.hints import Hint


class HandCard(NamedTuple):
    slot: Slot
    playable: bool | None
    """None while it is someone else's turn."""
    picked: bool
    given: bool
    """It came as a gift since this person's last move."""
    held: int | None = None
    """Set if it is a rank to bomb: how many of that rank this person would lose."""


class Question(NamedTuple):
    title: Phrase
    """It also labels the button that agrees."""
    text: Phrase


class Place(NamedTuple):
    """One player's line in the results of a round."""

    name: str
    title: Title | Phrase
    points: int
    left: tuple[Card, ...]


@dataclass(frozen=True)
class TableView:
    at: Circumstances
    draft: Draft
    question: Question | None = None
    notice: Line | None = None
    """The answer to the last input: why it was refused, or the hint in words."""
    hint: "Hint | None" = None
    log: tuple[Line, ...] = ()
    """What has been played and said, oldest first. Chat has `Tone.CHAT`."""
    moves_by_itself: bool = False
    """The program will make this person's next move for them."""

    @property
    def snapshot(self) -> Snapshot:
        """For plain facts: the phase, the table's name, the round's number, who watches."""
        return self.at.snapshot

    # The table

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """Clockwise."""
        return seats_of(self.snapshot)

    @property
    def others(self) -> tuple[Phrase, ...]:
        """Who is here with no seat: joining, queueing or watching."""
        return others_present(self.snapshot)

    @property
    def exposure(self) -> Phrase | None:
        """A warning, if another computer can work this person's hand out."""
        return exposure(self.snapshot)

    @cached_property
    def pile(self) -> tuple[Laid, ...]:
        round = self.snapshot.round
        return laid_out(round, self.snapshot.history) if round else ()

    @property
    def low_wins(self) -> bool:
        return self.snapshot.round is not None and self.snapshot.round.low_wins

    @property
    def conditions(self) -> tuple[Phrase, ...]:
        """A revolution, a bind and whatever else is in force."""
        return conditions(self.snapshot.round) if self.snapshot.round else ()

    @property
    def wait(self) -> Wait | None:
        """What holds the table up, unless this person has a move to make meanwhile."""
        return self.snapshot.wait if self.at.paused or not self.may_move else None

    @property
    def prompt(self) -> Phrase:
        """What the table is waiting for. It speaks of no key and no word to type."""
        if self.snapshot.chance and not self.wait and self.call and self.call.question:
            return self.call.question
        return self.wait.reason if self.wait else prompt_for_buttons(self.at)

    @property
    def deadline(self) -> float | None:
        """What to count down to, by the session's clock."""
        snapshot = self.snapshot
        if snapshot.wait and not snapshot.decision:
            return snapshot.wait.until
        return snapshot.turn_ends if snapshot.phase in (Phase.PLAYING, Phase.RESULTS) else None

    @cached_property
    def rules(self) -> tuple[Phrase, ...]:
        """A summary, and then the whole game at this table."""
        rules = self.snapshot.rules
        return (rules_summary(rules), *rules_in_force(rules)) if rules else ()

    # The hand

    @property
    def my_turn(self) -> bool:
        """Also while a gift can be chosen ahead of its turn."""
        return self.at.turn is not None

    @property
    def may_move(self) -> bool:
        """It is this person's turn, or they can complete out of turn."""
        return self.my_turn or self.snapshot.chance is not None

    @property
    def names_a_bomb(self) -> bool:
        """The hand is then the thirteen ranks."""
        return names_a_bomb(self.snapshot)

    @cached_property
    def hand(self) -> tuple[HandCard, ...]:
        """Weakest first."""
        view, laid = self.snapshot.view, pickable(self.snapshot)
        if view is None:
            return ()
        if self.names_a_bomb:
            held = Counter(card.rank for card in view.hand)
            return tuple(
                HandCard(it, True, it in self.picked, False, held[it.card.rank]) for it in laid
            )
        useful = playable(self.at.turn) if self.at.turn else None
        if self.snapshot.chance:
            useful = frozenset(card for made in self.at.completions for card in made.move.cards)
        given = slots(
            card for gift in self._gifts if gift.seat != view.seat for card in gift.cards or ()
        )
        return tuple(
            HandCard(
                it, None if useful is None else it.card in useful, it in self.picked, it in given
            )
            for it in laid
        )

    @cached_property
    def picked(self) -> frozenset[Slot]:
        """The cards that were picked, or that the typed line names."""
        if self.draft.picked is not None:
            return self.draft.picked
        return slots_in(self.preview.move) if self.preview and self.preview.move else frozenset()

    @property
    def must_pass(self) -> bool:
        """Nothing else can be done, so one key may do it."""
        turn = self.at.turn
        return bool(turn and turn.round.may_pass) and not any(card.playable for card in self.hand)

    @property
    def why_no_cards(self) -> Phrase | None:
        snapshot = self.snapshot
        if not self.at.playing:
            return watching(snapshot)
        if snapshot.me in snapshot.newcomers:
            return Phrase("You will be dealt in next round.")
        if snapshot.view is not None and not self.hand and snapshot.phase is Phase.PLAYING:
            return Phrase("You are out of cards. Sit back and watch the rest.")
        return None

    @property
    def remarks(self) -> tuple[Phrase, ...]:
        """What has become of the hand since this person's last move, and how to go on."""
        said = [gifts] if (gifts := self._gifts_in_words()) else []
        seat = self.snapshot.view.seat if self.snapshot.view else None
        discards = (event for event in self._since_own_move if isinstance(event, Discarded))
        if lost := tuple(c for it in discards if it.bombed and it.seat == seat for c in it.cards):
            said.append(Phrase("The bomb took your {cards}.", cards=lost))
        if self.names_a_bomb:
            said.append(Phrase("Pick the ranks to bomb. The × shows how many you hold yourself."))
        elif self.snapshot.passing_all:
            said.append(Phrase("You pass until the pile is cleared. Any move of yours ends that."))
        if self.snapshot.gift_held:
            said.append(GIFT_HELD)
        if self.snapshot.standing_up:
            said.append(Phrase("You give up your seat when this round ends."))
        return tuple(said)

    # What can be done

    @cached_property
    def preview(self) -> Preview | None:
        """What the picked cards or the typed line would do. None if there are none."""
        return preview(self.draft.text, self.at)

    @property
    def stale(self) -> bool:
        """Whether the draft is a legal move that was chosen for another pile."""
        legal = self.preview is not None and self.preview.ok and self.preview.move is not None
        return legal and self.draft.pile != pile_key(self.snapshot)

    @cached_property
    def next_step(self) -> Offer | None:
        return offering.next_step(self.at)

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """The buttons."""
        step = (self.next_step,) if self.next_step else ()
        moves = offering.move_offers(self.at, self.preview)
        return *offering.completion_offers(self.at), *offering.urgent_offers(self.at), *moves, *step

    def offer(self, kind: Kind) -> Offer | None:
        return next((offer for offer in self.offers if offer.kind is kind), None)

    @property
    def call(self) -> Offer | None:
        """The most pressing of the offers that come with a question."""
        return next((offer for offer in self.offers if offer.question), None)

    @cached_property
    def menu(self) -> tuple[Offer, ...]:
        return tuple(offering.menu_offers(self.at))

    # How it went

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Of the last round that was played, best first."""
        if not self.snapshot.results:
            return ()
        result, rules = self.snapshot.results[-1], self.snapshot.rules
        return tuple(
            Place(
                name,
                title_name(title_of(place, len(result.order)), rules),
                result.points.get(name, 0),
                result.left.get(name, ()),
            )
            for place, name in enumerate(result.order)
        )

    @cached_property
    def standings(self) -> tuple[Placing, ...]:
        return placings(self.snapshot.scores)

    @property
    def winners(self) -> Phrase | None:
        """Who won, once the match is over."""
        snapshot = self.snapshot
        return winners_line(snapshot.winners, snapshot.me) if snapshot.winners else None

    @cached_property
    def honours(self) -> tuple[Honour, ...]:
        return honours(self.snapshot.results)

    @cached_property
    def _since_own_move(self) -> list[Event]:
        if (view := self.snapshot.view) is None:
            return []

        def not_own_move(event: Event) -> bool:
            return not (isinstance(event, Played | Passed) and event.seat == view.seat)

        return [*takewhile(not_own_move, reversed(view.history))][::-1]

    @property
    def _gifts(self) -> list[Gave]:
        """What this person has given and got since they last played or passed."""
        seat = self.snapshot.view.seat if self.snapshot.view else None
        gifts = (event for event in self._since_own_move if isinstance(event, Gave))
        return [gift for gift in gifts if seat in (gift.seat, gift.receiver)]

    def _gifts_in_words(self) -> Phrase | None:
        gave: tuple[Card, ...] = ()
        got: tuple[Card, ...] = ()
        giver = ""
        for gift in self._gifts:
            if self.snapshot.view and gift.seat == self.snapshot.view.seat:
                gave += gift.cards or ()
            else:
                got, giver = got + (gift.cards or ()), self.snapshot.players[gift.seat].name
        if gave and got:
            return Phrase("You gave {gave} and got {got}.", gave=gave, got=got)
        if got:
            return Phrase("{name} gave you {cards}.", name=giver, cards=got)
        return Phrase("You gave {cards}.", cards=gave) if gave else None
