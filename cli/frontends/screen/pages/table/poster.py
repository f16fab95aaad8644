"""The invitation to phones: a QR code, with the address and the short code beside it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest

from cli.client.inviting import Poster
from cli.client.view import TableView
from cli.frontends.screen.draw.lobby import draw_phone_code
from cli.frontends.screen.draw.scene import PhoneCode
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import BACK, framed
from daifugo.phrase import Phrase

_QUIET_ZONE = 4
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


@lru_cache(maxsize=2)
def qr_rows(url: str) -> tuple[str, ...]:
    """Two modules to a cell, so that it comes out square. An invitation takes 37 × 19 cells."""
    import segno

    rows = [tuple(row) for row in segno.make_qr(url, error="L").matrix_iter(border=_QUIET_ZONE)]
    return tuple(
        "".join(_BLOCKS[pair] for pair in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    )


def phone_code(poster: Poster | None, area: Area) -> PhoneCode | None:
    """ASCII has no half blocks, so such a terminal shows only the address and the short code."""
    if poster is None:
        return None
    return PhoneCode(() if area.theme.ascii else qr_rows(poster.url), poster.lines)


class PosterPage(Page[None]):
    def __init__(self, view: Callable[[], TableView]) -> None:
        self._view, self._poster = view, view().at.poster

    @property
    def is_spent(self) -> bool:
        return self._view().at.poster != self._poster

    def draw(self, area: Area) -> None:
        room, at = framed(area, area.say(Phrase("Phones")), (BACK,)), self._view().at
        if code := phone_code(at.poster, area):
            room = draw_phone_code(room, code).inset(1)
        if at.guests:
            room.paragraph(0, area.say(Phrase("On phones: {names}.", names=at.guests)), "faint")

    def press(self, key: str) -> None:
        if key in ("escape", "enter"):
            self.close(None)
