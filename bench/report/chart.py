"""An SVG chart of each contender's time per frame, a row for each scene, on a logarithmic axis."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Iterator

from contests import Contest

BOXES = 100_000
WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT = 820, 130, 770, 86, 22
INK, FAINT, RULE = "#1f2328", "#59636e", "#d8dee4"
SECTIONS = {"search": "Search, sorted", "world": "World step"}

# Shapes as well as colours, so that the chart reads in grey.
OURS = ("#0969da", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0")
MARKS = {
    "Uniform grid": ("#cf222e", "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z"),
    "CGAL": ("#bc4c00", "M-4.5-4.5h9v9h-9z"),
    "Jolt": ("#1a7f37", "M0-6l6 6-6 6-6-6z"),
    "Bullet": ("#8250df", "M0-6l6 10.5h-12z"),
    "FCL": ("#6e7781", "M0 6l6-10.5h-12z"),
    "Box2D": ("#9a6700", "M6 0l-10.5 6v-12z"),
}


@dataclass
class Axis:
    """From 10^low to 10^high milliseconds."""

    low: int
    high: int

    def x(self, ms: float) -> float:
        return LEFT + (RIGHT - LEFT) * (log10(ms) - self.low) / (self.high - self.low)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK, weight: int = 400) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}" font-weight="{weight}">{words}</text>'


def line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.0f}L{x2:.1f} {y2:.0f}" stroke="{RULE}"/>'


def mark(x: float, y: float, look: tuple[str, str]) -> str:
    return f'<path transform="translate({x:.1f} {y:.0f})" fill="{look[0]}" stroke="#fff" d="{look[1]}"/>'


def row(contest: Contest, axis: Axis, y: float) -> Iterator[str]:
    times = [contest.ms, *contest.rivals.values()]
    yield text(LEFT - 14, y + 4, contest.label.replace(f", {BOXES:,}", ""), "end")
    yield line(axis.x(min(times)), y, axis.x(max(times)), y)
    yield from (mark(axis.x(ms), y, MARKS[rival]) for rival, ms in contest.rivals.items())
    yield mark(axis.x(contest.ms), y, OURS)


def legend(contests: list[Contest]) -> Iterator[str]:
    looks = {"broadphase": OURS}
    looks.update({rival: look for rival, look in MARKS.items() if any(rival in each.rivals for each in contests)})
    x = 26.0
    for name, look in looks.items():
        yield mark(x, 52, look)
        yield text(x + 12, 56, name)
        x += 44 + 7 * len(name)


def draw(all_contests: list[Contest]) -> str:
    """Draws the plain cases of one size. Returns an empty string if there are none."""
    contests = [each for each in all_contests if each.section in SECTIONS and each.label.endswith(f", {BOXES:,}")]
    if not contests:
        return ""
    spread = [ms for each in contests for ms in (each.ms, *each.rivals.values())]
    axis = Axis(floor(log10(min(spread))), ceil(log10(max(spread))))

    rows, y = [], TOP
    for section, title in SECTIONS.items():
        rows.append(text(20, y + 4, title, weight=600))
        for contest in (each for each in contests if each.section == section):
            y += ROW_HEIGHT
            rows += row(contest, axis, y)
        y += ROW_HEIGHT + 6

    grid = []
    for power in range(axis.low, axis.high + 1):
        x = axis.x(10.0**power)
        grid += [line(x, TOP + 12, x, y - 12), text(x, y + 4, f"{10.0**power:,g} ms", "middle", FAINT)]

    title = f"Time per frame for {BOXES:,} boxes on one thread: further left is faster"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 22}" width="{WIDTH}" height="{y + 22}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="13" role="img">',
        f"<title>{title}</title>", '<rect width="100%" height="100%" fill="#fff"/>', text(20, 28, title, weight=600),
        *legend(contests), *grid, *rows, "</svg>", ""])
