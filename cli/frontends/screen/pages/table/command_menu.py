"""The menu at a table: every command that is of use now, for someone who does not know its word."""

from collections.abc import Callable

from cli.client import commands
from cli.client.commands import TableCommand
from cli.client.inputs import Order
from cli.client.offering import Kind, Offer
from cli.client.view import TableView
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.menu import Item, Menu
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.text import widest
from cli.frontends.screen.toolkit.widgets import BACK, CHOOSE, MOVE, framed
from daifugo.phrase import Phrase

_EDITOR = Offer(
    Kind.MENU, commands.EDIT_RULES.meaning, Order(commands.EDIT_RULES), commands.EDIT_RULES
)
"""Only the full screen has the rule editor."""


class TableMenu(Page[Offer]):
    def __init__(self, view: Callable[[], TableView]) -> None:
        self._view = view
        self._offers: dict[TableCommand, Offer] = {}
        self._commands: Menu[TableCommand] = Menu()
        self._operands: Menu[Offer] | None = None
        """The second step, for a command that takes a name or a number."""
        self._offer(None)

    def draw(self, area: Area) -> None:
        room = framed(area, area.say(Phrase("Menu")), (CHOOSE, MOVE, BACK)).middle(96)
        if not self._operands:
            self._offer(room)
        command = self._commands.chosen
        if command is not None and (self._operands or not self._commands.items[0].detail):
            room, about = room.split_bottom(2)
            about.paint("rail").inset(1).paragraph(0, area.show(self._offers[command].label))
        room = room.inset(0, room.height > 16)
        (self._operands or self._commands).draw(room)

    def press(self, key: str) -> None:
        if key == "escape" and self._operands:
            self._operands = None
        elif key in ("escape", "menu"):
            self.close(None)
        else:
            self._choose((self._operands or self._commands).press(key))

    def click(self, item: int) -> None:
        self._choose((self._operands or self._commands).click(item))

    def _offer(self, room: Area | None) -> None:
        """The meanings stand beside the words only where none of them would be cut."""
        self._offers = {}
        for offer in self._view().menu:
            assert offer.command is not None
            self._offers[offer.command] = offer
            if offer.command is commands.RULE:
                self._offers[commands.EDIT_RULES] = _EDITOR
        words = [command.word for command in self._offers]
        meanings = [offer.label for offer in self._offers.values()]
        if (
            room
            and widest(map(room.show, words)) + widest(map(room.show, meanings)) + 7 > room.width
        ):
            meanings = [""] * len(words)
        self._commands.offer([*map(Item, self._offers, words, meanings)])

    def _choose(self, chosen: TableCommand | Offer | None) -> None:
        offer = self._offers[chosen] if isinstance(chosen, TableCommand) else chosen
        if offer is not None and offer.choices:
            self._operands = Menu()
            self._operands.offer([Item(choice, choice.label) for choice in offer.choices])
        elif offer is not None:
            self.close(offer)
