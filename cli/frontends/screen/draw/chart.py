"""Charts of a match, round by round."""

from collections.abc import Iterator, Mapping, Sequence

from cli.frontends.screen.draw.palette import SERIES
from cli.frontends.screen.draw.players import icon
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import widest
from daifugo.seats import Title, title_of
from net.api.snapshot import Result

_HEIGHTS = "▁▂▃▄▅▆▇"
_WIDEST_ROUND = 12
"""The most columns that one round takes in the line chart."""
_LEADERS = 4


def inks_for(names: Sequence[str], me: str) -> dict[str, str]:
    """The colour of each player who gets a line in the chart. `names` are best first.

    More lines than there are colours would be a tangle, so then it is the leaders and this player.
    """
    if len(names) > len(SERIES):
        names = [name for rank, name in enumerate(names) if rank < _LEADERS or name == me]
    return dict(zip(names, SERIES, strict=False))


def draw_race(area: Area, results: Sequence[Result], inks: Mapping[str, str]) -> None:
    """A line for each player in `inks`: how far their score was from the average after each round.

    Plain totals would all climb together and hide each other.
    """
    names, everyone = [*inks], [*results[-1].scores]
    leads = [_leads(results, name, everyone) for name in names]
    high, low = max(map(max, leads)), min(map(min, leads))
    marks = {value: f"{round(value):+}" if value else "0" for value in (high, low, 0)}
    left = widest(marks.values()) + 1
    labels = min(widest(map(area.show, names)), area.width // 4) + 1
    plot = area.part(left, 0, area.width - left - labels, area.height - 1)
    columns = min(plot.width, _WIDEST_ROUND * len(results))

    def row_of(lead: float) -> int:
        return round((plot.height - 1) * (high - lead) / ((high - low) or 1))

    for y in range(plot.height):
        area.put(left - 1, y, "│", "faint")
    for value, mark in marks.items():
        area.put(0, row_of(value), mark.rjust(left - 1), "faint")
    _draw_rounds(area.part(left, plot.height, columns), results)
    for rank in reversed(range(len(names))):  # the winner's line is drawn last, on top
        _draw_line(plot, [*map(row_of, _stretched(leads[rank], columns))], inks[names[rank]])
    y = -1
    for rank, name in enumerate(names):
        y = min(max(row_of(leads[rank][-1]), y + 1), plot.height - len(names) + rank)
        area.put(left + columns + 1, y, area.name(name, everyone, labels - 1), inks[name])


def draw_places(
    area: Area, results: Sequence[Result], names: Sequence[str], inks: Mapping[str, str]
) -> None:
    """A row for each player, with their place in each round. Many rounds get a small bar each."""
    step = min(area.width // len(results), 5)
    for rank, name in enumerate(names):
        if step < 3:
            marks = form_of(results[-area.width :], name, area.theme.ascii)
            area.put(0, rank, marks, inks.get(name, "faint"))
            continue
        for at, result in enumerate(results):
            if name in result.order:
                place = result.order.index(name)
                title = title_of(place, len(result.order))
                pictured = area.theme.emoji and title in (Title.RICH, Title.POOR)
                mark = (
                    icon(title, area.theme) if pictured else f"{place + 1:{len(str(len(names)))}}"
                )
                area.put(at * step, rank, mark, "faint" if place else "gold")


def form_of(results: Sequence[Result], name: str, as_places: bool) -> str:
    """A mark for each round: the taller, the better the place."""
    marks = ""
    for result in results:
        if name not in result.order:
            marks += " "
            continue
        place, last = result.order.index(name), max(len(result.order) - 1, 1)
        marks += str(place + 1) if as_places and last < 9 else _HEIGHTS[6 * (last - place) // last]
    return marks


def _leads(results: Sequence[Result], name: str, names: Sequence[str]) -> list[float]:
    """The player's lead over the average at the start, and after each round."""
    averages = (sum(it.scores.get(each, 0) for each in names) / len(names) for it in results)
    return [0, *(it.scores.get(name, 0) - mean for it, mean in zip(results, averages, strict=True))]


def _stretched(values: Sequence[float], columns: int) -> Iterator[float]:
    """A value for each column, on straight lines between the given ones."""
    for column in range(columns):
        at, share = divmod(column * (len(values) - 1), columns - 1)
        yield values[at] + ((values[at + 1] - values[at]) * share / (columns - 1) if share else 0)


def _draw_line(area: Area, rows: Sequence[int], ink: str) -> None:
    for x, (last, row) in enumerate(zip((rows[0], *rows), rows, strict=False)):
        if row == last:
            area.put(x, row, "─", ink)
            continue
        for y in range(min(row, last), max(row, last)):
            area.put(x, y, "│", ink)
        area.put(x, last, "╯" if row < last else "╮", ink)
        area.put(x, row, "╭" if row < last else "╰", ink)


def _draw_rounds(area: Area, results: Sequence[Result]) -> None:
    """Number the rounds under the chart. If not all fit, the last one always does."""
    free = area.width
    for done in range(len(results), 0, -1):
        label = str(results[done - 1].number)
        end = (area.width - 1) * done // len(results) + 1
        if len(label) <= end <= free:
            area.put(end - len(label), 0, label, "faint")
            free = end - len(label) - 2
