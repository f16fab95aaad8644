"""Dai Hin Min: the rules, rounds and bots. The names exported here are the public API."""

from daifugo.bots import Bot
from daifugo.cards import Card, Rank, Suit
from daifugo.errors import IllegalMove, RulesError, UnreadableMove
from daifugo.game import Game
from daifugo.lineup import Lineup, Title, points_for
from daifugo.moves import Discard, Give, Move, Pass, Play
from daifugo.round import Round
from daifugo.rules import Rules
from daifugo.view import View

__all__ = [
    "Bot",
    "Card",
    "Discard",
    "Game",
    "Give",
    "IllegalMove",
    "Lineup",
    "Move",
    "Pass",
    "Play",
    "Rank",
    "Round",
    "Rules",
    "RulesError",
    "Suit",
    "Title",
    "UnreadableMove",
    "View",
    "points_for",
]
