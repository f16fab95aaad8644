"""How many can sit at a table, and the titles that their places earn."""

from enum import StrEnum

MOST_PLAYERS = 12
"""With two decks. A table's own limits are `Rules.min_players` and `Rules.max_players`."""


class Title(StrEnum):
    RICH = "rich"
    VICE_RICH = "vice_rich"
    COMMONER = "commoner"
    VICE_POOR = "vice_poor"
    POOR = "poor"


def title_of(place: int, players: int) -> Title:
    """The title for a place, counted from 0."""
    if players > 1 and place in (0, players - 1):
        return Title.POOR if place else Title.RICH
    if players > 3 and place in (1, players - 2):
        return Title.VICE_RICH if place == 1 else Title.VICE_POOR
    return Title.COMMONER
