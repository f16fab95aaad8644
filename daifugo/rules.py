"""The rules of one table, as one frozen value."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from daifugo.cards import JOKER, NATURALS, Card
from daifugo.errors import RulesError
from daifugo.phrase import Phrase

_VALUES: dict[str, dict[str, object]] = {
    "count": {word: word for word in ("at_least", "exact")},
    "revolution": {"yes": True, "no": False},
    "shibari": {word: word for word in ("off", "declared", "automatic")},
    "tribute": {word: word for word in ("rich", "poor", "none")},
}


@dataclass(frozen=True, slots=True)
class Rules:
    count: Literal["at_least", "exact"] = "at_least"
    revolution: bool = True
    shibari: Literal["off", "declared", "automatic"] = "declared"
    tribute: Literal["rich", "poor", "none"] = "rich"

    @classmethod
    def preset(cls, name: str = "finnish", /, **options: object) -> "Rules":
        """A named set of rules, with any options changed. Values may be given as text."""
        if name != "finnish":
            raise RulesError(Phrase("There is no preset {name}. Try finnish.", name=repr(name)))
        values: dict[str, Any] = {}
        for key, value in options.items():
            known = _VALUES.get(key, {})
            values[key] = known.get(str(value), value)
            if values[key] not in known.values():
                raise RulesError(Phrase("There is no rule {rule}.", rule=repr(f"{key}={value}")))
        return cls(**values)

    def spelled(self) -> dict[str, str]:
        """Every option as text, such that `Rules.preset(**rules.spelled()) == rules`."""
        return {
            field.name: word
            for field in fields(self)
            for word, value in _VALUES[field.name].items()
            if value == getattr(self, field.name)
        }

    @property
    def deck(self) -> tuple[Card, ...]:
        return (*NATURALS, JOKER, JOKER)
