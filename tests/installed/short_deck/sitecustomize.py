"""Python runs this as it starts, if the `short_deck` fixture has put the folder on its path."""

from daifugo.rules import ruleset

ruleset.NATURALS = tuple(card for card in ruleset.NATURALS if card.rank <= 8)
