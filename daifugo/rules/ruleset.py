"""The rules of one table as one frozen value, and the presets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from daifugo.cards import JOKER, NATURALS, Card
from daifugo.errors import RulesError
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import CLASHES, OPTIONS, option_named
from daifugo.rules.effect_table import EffectRules, EffectTable, table_for, two_decisions
from daifugo.rules.named_rows import NAMED_ROWS
from daifugo.rules.option_types import OptionValue, spell
from daifugo.rules.rows import EffectRow, parse_row
from daifugo.seats import MOST_PLAYERS
from daifugo.spelling import LONGEST_WORD, fold, nearest, quoted

LeadCard = Literal["diamond_3", "club_3", "spade_3", "heart_queen"]
_Class = TypeVar("_Class", bound=type)


def _with_named_rows(cls: _Class) -> _Class:
    """Give the class a yes-or-no field for each named row, before `dataclass` collects them."""
    cls.__annotations__ = {**cls.__annotations__, **dict.fromkeys(NAMED_ROWS, bool)}
    for key in NAMED_ROWS:
        setattr(cls, key, False)
    return cls


class _HasCachedProperties:
    """Gives a class with slots the `__dict__` that `cached_property` needs."""


@dataclass(frozen=True, slots=True, kw_only=True)
@_with_named_rows
class Rules(_HasCachedProperties):
    """The defaults are the game as played in Finland. No `Rules` holds a value that cannot work."""

    jokers: int = 2
    count: Literal["at_least", "exact"] = "at_least"
    joker_rank: Literal["wild", "top"] = "wild"
    pass_locks_out: bool = False
    leader_may_pass: bool = False
    own_turn: bool = False
    revolution: bool = True
    shibari: Literal["off", "declared", "automatic", "partial"] = "declared"
    shibari_jokers: bool = True
    number_lock: bool = False
    runs: Literal["off", "overlap", "above"] = "off"
    revolution_run: int = 0
    eight_cut: Literal["off", "sets", "all"] = "off"
    spade_three: bool = False
    eleven_back: bool = False
    five_skip: bool = False
    nine_reverse: bool = False
    seven_give: bool = False
    ten_discard: bool = False
    forbidden_finish: bool = False
    bankruptcy: bool = False
    tribute: Literal["rich", "poor", "none"] = "rich"
    tribute_cards: tuple[int, ...] = (1, 1, 1)
    first_lead: Literal["dealer_left"] | LeadCard = "dealer_left"
    next_lead: Literal["poor", "rich"] | LeadCard = "poor"
    reseat: bool = True
    deal: Literal["all", "even"] = "all"
    points: tuple[int, ...] = ()
    min_players: int = 4
    equal: Literal["never", "answers", "skips", "clears"] = "never"
    four_clears: bool = False
    step_lock: bool = False
    out_clears: bool = False
    must_shed: bool = False
    fouls: tuple[str, ...] = ("strongest", "joker", "eight_cut", "spade_three")
    effects: tuple[str, ...] = ()
    effects_in_runs: bool = False
    must_open: bool = False
    tribute_back: Literal["any", "lowest"] = "any"
    gekokujo: bool = False
    decks: int = 1
    revolution_size: int = 4
    completion: Literal["no", "in_turn", "any_time"] = "no"

    def __post_init__(self) -> None:
        for key, option in OPTIONS.items():
            object.__setattr__(self, key, option.read(self.value(key)))
        for key, other, value in CLASHES:
            if self.value(key) and self.value(other) == value:
                reason = Phrase(
                    "{option} = {value} cannot work with {other} = {other_value}."
                    " Change one of the two.",
                    option=key,
                    value=spell(self.value(key)),
                    other=other,
                    other_value=spell(value),
                )
                raise RulesError(reason, (key, other))
        if clash := two_decisions(self.rows, self.effects_in_runs and self.runs != "off"):
            raise self._refusal_of(*clash)

    def _refusal_of(self, *rows: EffectRow) -> RulesError:
        names = {named.row: key for key, named in NAMED_ROWS.items() if self.value(key)}
        first, second = (f"{row} ({names[row]})" if row in names else str(row) for row in rows)
        keys = tuple(dict.fromkeys(names.get(row, "effects") for row in rows))
        if rows[0].meets(rows[1]):
            reason = Phrase(
                "One play would set off both {first} and {second}. Keep one of the two.",
                first=first,
                second=second,
            )
            return RulesError(reason, keys)
        reason = Phrase(
            "One run would set off both {first} and {second}."
            " Keep one of the two, or turn off {option}.",
            first=first,
            second=second,
            option="effects_in_runs",
        )
        return RulesError(reason, (*keys, "effects_in_runs"))

    @classmethod
    def preset(cls, name: str = "finnish", /, **options: object) -> "Rules":
        """A named set of rules, with any options changed as by `changed`."""
        return PRESETS[preset_named(name)].changed(**options)

    def changed(self, /, **options: object) -> "Rules":
        """These rules with some options changed, to Python values or text. Raises `RulesError`.

        A rule that the change leaves with nothing to act on is turned off, as `spade_three` is
        by `jokers=0`. Asking for both at once is refused.
        """
        values: dict[str, Any] = {}
        for name, given in options.items():
            option = option_named(name)
            if option.key in values:
                reason = Phrase("{option} is given twice. Keep one.", option=option.key)
                raise RulesError(reason, (option.key,))
            values[option.key] = option.read(given)
        for key, other, value in CLASHES:
            if values.get(other) == value:
                values.setdefault(key, False)
        return replace(self, **values) if values else self

    def value(self, key: str) -> OptionValue:
        value: OptionValue = getattr(self, key)
        return value

    def spelled(self) -> dict[str, str]:
        """Every option as text, such that `Rules.preset(**rules.spelled()) == rules`."""
        return {key: spell(self.value(key)) for key in OPTIONS}

    def differences(self, base: "Rules") -> dict[str, OptionValue]:
        """The options in which these rules differ from `base`, with the values that they have."""
        return {key: self.value(key) for key in OPTIONS if self.value(key) != base.value(key)}

    def nearest_preset(self) -> tuple[str, dict[str, OptionValue]]:
        """The name and the fewest changes such that `Rules.preset(name, **changes) == rules`."""
        candidates = ((name, self.differences(preset)) for name, preset in PRESETS.items())
        return min(candidates, key=lambda candidate: len(candidate[1]))

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card of the game. A second deck follows the first, in the same order."""
        return (NATURALS + (JOKER,) * self.jokers) * self.decks

    @property
    def max_players(self) -> int:
        return 7 if self.decks == 1 else MOST_PLAYERS

    @cached_property
    def rows(self) -> tuple[EffectRow, ...]:
        """Every row in force, once: the named ones that are on, and then `effects`."""
        named = (named.row for key, named in NAMED_ROWS.items() if self.value(key))
        return tuple(dict.fromkeys((*named, *map(parse_row, self.effects))))

    @cached_property
    def effect_table(self) -> EffectTable:
        return table_for(
            EffectRules(
                self.rows,
                self.effects_in_runs,
                self.revolution_size if self.revolution else 0,
                self.revolution_run,
                self.eight_cut,
            )
        )

    @cached_property
    def president_titles(self) -> bool:
        """Whether the places go by President's titles. They follow the nearest preset."""
        return self.nearest_preset()[0] == "president"


_CLASSIC = Rules(
    count="exact",
    joker_rank="top",
    shibari="off",
    eight_cut="sets",
    spade_three=True,
    tribute="poor",
    tribute_cards=(2, 1),
    first_lead="diamond_3",
)

PRESETS: dict[str, Rules] = {
    "finnish": Rules(),
    "classic": _CLASSIC,
    "federation": replace(
        _CLASSIC,
        pass_locks_out=True,
        shibari="automatic",
        shibari_jokers=False,
        runs="overlap",
        forbidden_finish=True,
        bankruptcy=True,
        reseat=False,
        deal="even",
        points=(6, 4, 2),
    ),
    "tycoon": replace(_CLASSIC, bankruptcy=True, reseat=False, points=(30, 20, 10)),
    "uecda": replace(
        _CLASSIC,
        jokers=1,
        pass_locks_out=True,
        leader_may_pass=True,
        own_turn=True,
        shibari="automatic",
        runs="above",
        revolution_run=5,
        eight_cut="all",
        next_lead="diamond_3",
        reseat=False,
        points=(5, 4, 3, 2, 1),
    ),
    "president": Rules(
        jokers=0,
        count="exact",
        revolution=False,
        shibari="off",
        equal="skips",
        four_clears=True,
        first_lead="club_3",
        must_open=True,
        min_players=3,
        tribute="poor",
        tribute_cards=(2, 1),
    ).changed(two_clears=True, two_trumps=True),
    "party": _CLASSIC.changed(
        runs="overlap",
        shibari="automatic",
        eleven_back=True,
        five_skip=True,
        nine_reverse=True,
        seven_give=True,
        ten_discard=True,
        ambulance=True,
        rokurokubi=True,
        sandstorm=True,
        queen_bomber=True,
        forbidden_finish=True,
        bankruptcy=True,
    ),
}

PRESET_NAMES: dict[str, Phrase] = {
    "finnish": Phrase("Finnish"),
    "classic": Phrase("Classic"),
    "federation": Phrase("Federation"),
    "tycoon": Phrase("Tycoon"),
    "uecda": Phrase("UECda"),
    "president": Phrase("President"),
    "party": Phrase("Party"),
}

ABOUT_PRESETS: dict[str, Phrase] = {
    "finnish": Phrase("Dai Hin Min as played in Finland"),
    "classic": Phrase("the common Japanese game"),
    "federation": Phrase("after the Japan Daifugo Federation's rules"),
    "tycoon": Phrase("after Tycoon in Persona 5 Royal"),
    "uecda": Phrase("the rules of the UECda programming contest"),
    "president": Phrase("the game as English speakers know it"),
    "party": Phrase("a Japanese table with everything on"),
}


def preset_named(name: str) -> str:
    """The key in `PRESETS` for a name in any case. Raises `RulesError`."""
    if (key := fold(name[:LONGEST_WORD])) in PRESETS:
        return key
    if guess := nearest(name, PRESETS):
        reason = Phrase(
            "There is no preset {name}. Did you mean {guess}?", name=quoted(name), guess=guess
        )
    else:
        reason = Phrase(
            "There is no preset {name}. The presets are: {known}.",
            name=quoted(name),
            known=tuple(PRESETS),
        )
    raise RulesError(reason)
