"""An SVG chart of each contender's time per frame, a row for each scene, on a logarithmic axis."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Iterator

from results import Race, three_digits
from tables import PEERS

BOXES = 100_000
WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT = 820, 130, 700, 86, 24
INK, FAINT, RULE = "#1f2328", "#59636e", "#d8dee4"
SECTIONS = {"search": "Search from scratch", "world": "World step"}

# Shapes as well as colours, so that the chart reads in grey.
OURS = ("#0969da", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0")
MARKS = {
    "cgal": ("#bc4c00", "M-4.5-4.5h9v9h-9z"),
    "jolt": ("#1a7f37", "M0-6l6 6-6 6-6-6z"),
    "bullet": ("#8250df", "M0-6l6 10.5h-12z"),
    "fcl": ("#6e7781", "M0 6l6-10.5h-12z"),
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


def peer_times(race: Race) -> dict[str, float]:
    return {peer: race.contenders[peer]["time"] for peer in MARKS if peer in race.contenders}


def our_time(race: Race) -> float:
    return race.contenders[race.suite]["time"]


def row(race: Race, axis: Axis, y: float) -> Iterator[str]:
    ours, peers = our_time(race), peer_times(race)
    yield text(LEFT - 14, y + 4, race.scene, "end")
    yield line(axis.x(min(ours, *peers.values())), y, axis.x(max(ours, *peers.values())), y)
    yield from (mark(axis.x(ms), y, MARKS[peer]) for peer, ms in peers.items())
    yield mark(axis.x(ours), y, OURS)
    yield text(WIDTH - 20, y + 4, three_digits(min(peers.values()) / ours) + "x", "end", OURS[0], 600)


def legend(races: list[Race]) -> Iterator[str]:
    looks = {"broadphase": OURS}
    looks.update({PEERS[peer]: MARKS[peer] for peer in MARKS if any(peer in race.contenders for race in races)})
    x = 26.0
    for name, look in looks.items():
        yield mark(x, 52, look)
        yield text(x + 12, 56, name)
        x += 44 + 7 * len(name)


def draw(all_races: list[Race]) -> str:
    """Returns an empty string if no race has both this library and a peer."""
    races = [race for race in all_races
             if race.suite in SECTIONS and race.boxes == BOXES and race.suite in race.contenders and peer_times(race)]
    if not races:
        return ""
    spread = [ms for race in races for ms in (our_time(race), *peer_times(race).values())]
    axis = Axis(floor(log10(min(spread))), ceil(log10(max(spread))))

    rows, y = [], TOP
    for suite, title in SECTIONS.items():
        rows.append(text(20, y + 4, title, weight=600))
        for race in (race for race in races if race.suite == suite):
            y += ROW_HEIGHT
            rows += row(race, axis, y)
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
        *legend(races), text(WIDTH - 20, TOP + 4, "Against the best shown", "end", FAINT), *grid, *rows, "</svg>", ""])
