"""The coach's review of a round, as lines for a person and as fields for JSON."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cli.client.wording.actions import describe_move
from cli.client.wording.line import Line, Tone
from cli.i18n import Voice
from daifugo.phrase import Phrase

if TYPE_CHECKING:
    from daifugo.coach.review import Mistake, RoundReview

WEAK_HAND = 0.25
"""A hand is called weak if it could expect this many places worse than the middle."""


def review_lines(review: "RoundReview") -> list[Line]:
    lines = [Line(_verdict(review))]
    for number, mistake in enumerate(review.mistakes, 1):
        lines += mistake_lines(mistake, number)
    if review.mistakes:
        basis = Phrase("This goes by what you could see then, not by the others' hands.")
        lines.append(Line(basis, Tone.QUIET))
    return lines


def mistake_lines(mistake: "Mistake", number: int) -> Iterator[Line]:
    yield Line(Phrase("{number}. {situation}", number=number, situation=_situation(mistake)))
    played = Phrase(
        "Your move: {move}. Cost in expected place: {places}.",
        move=describe_move(mistake.played),
        places=round(mistake.cost, 1),
    )
    yield Line(played)
    better = describe_move(mistake.better)
    yield Line(Phrase("Better: {move}. {reason}", move=better, reason=mistake.reason))


def review_fields(review: "RoundReview", voice: Voice) -> dict[str, Any]:
    """Places are counted from 1."""
    return {
        "place": None if review.place is None else review.place + 1,
        "expected_place": None if review.expected is None else round(review.expected + 1, 2),
        "decisions": review.decisions,
        **({"two_decks": True} if review.two_decks else {}),
        "lost_to_the_cards": review.lost_to_the_cards,
        "mistakes": [
            {
                "hand": list(map(str, it.view.hand)),
                "pile": str(it.view.round.pile[-1].play) if it.view.round.pile else None,
                "played": str(it.played),
                "better": str(it.better),
                "cost": it.cost,
                "reason": voice.say(it.reason),
            }
            for it in review.mistakes
        ],
    }


def _verdict(review: "RoundReview") -> Phrase:
    if review.two_decks:
        return Phrase("The coach cannot review a round with two decks. Hints still work.")
    if review.mistakes:
        return Phrase("The moves of yours that cost most:")
    if not review.complete:
        return Phrase("The review was stopped before it found a mistake.")
    if not review.decisions:
        return Phrase("You had no choice to make in this round.")
    if not review.lost_to_the_cards:
        return Phrase("Well played: no move of yours was clearly worse than another.")
    if review.expected is not None and review.expected >= (review.seats - 1) / 2 + WEAK_HAND:
        return Phrase(
            "You lost to the cards alone. No move of yours was a clear mistake, and good play"
            " could expect about place {place} with that hand.",
            place=round(review.expected + 1, 1),
        )
    return Phrase(
        "You lost to the cards alone. No move of yours was a clear mistake, but the cards that"
        " you could not see lay badly."
    )


def _situation(mistake: "Mistake") -> Phrase:
    round, hand = mistake.view.round, mistake.view.hand
    if round.debts:
        return Phrase("You held {hand}.", hand=hand)
    if round.pile:
        said = Phrase("You held {hand}, on {pile}.", hand=hand, pile=round.pile[-1].play)
    else:
        said = Phrase("You held {hand}, and led.", hand=hand)
    if round.bound:
        said = Phrase("{situation} Bound: {suits}.", situation=said, suits=round.bound)
    return Phrase("{situation} Low cards won.", situation=said) if round.low_wins else said
