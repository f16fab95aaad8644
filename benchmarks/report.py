"""A benchmark's line: the figure, its baseline from the same run, and whether the limit holds."""

_PER_UNIT = {"ms": 1e-3, "s": 1, "MB": 1e6, "%": 0.01, "": 1}


def within(what: str, figure: float, baseline: float, limit: float, unit: str = "ms") -> bool:
    """The limit is on the figure itself. All are in seconds, bytes or fractions, as measured."""
    shown = f"{limit / _PER_UNIT[unit]:g} {unit}".strip()
    return _line(what, figure, baseline, unit, shown, figure <= limit)


def within_ratio(what: str, figure: float, baseline: float, limit: float, unit: str = "ms") -> bool:
    return _line(what, figure, baseline, unit, f"{limit:g}x", figure <= limit * baseline)


def _line(what: str, figure: float, baseline: float, unit: str, limit: str, held: bool) -> bool:
    places = {"": 0, "s": 2}.get(unit, 1)
    ours, theirs = (f"{it / _PER_UNIT[unit]:7.{places}f} {unit:<2}" for it in (figure, baseline))
    ratio = f"{figure / baseline:.2f}x" if baseline > figure / 1000 else ""
    verdict = f"limit {limit}" if held else f"limit {limit}  OVER"
    print(f"{what:<42}{ours}  baseline {theirs}{ratio:>8}  {verdict}", flush=True)
    return held
