"""The tables in which this library is held against itself."""

from statistics import median
from typing import Iterator

from formats import Row, digits, duration, factor, markdown, side_by_side
from histories import HISTORIES
from results import Figures, Race, Results, series

YARDSTICKS = {
    "doubles": ("Search of {boxes:,} boxes in double", "The same in float"),
    "stopped-visit": ("Visit of a large region, stopped at once", "A small box query"),
    "busy-host": ("Search of {boxes:,} boxes on two threads, while the host keeps all cores but one busy",
                  "On one thread"),
    "cpp-header": ("Frame of single calls on {boxes:,} boxes, through the C++ header", "The same in C"),
    "spaces": ("Ray in one of 200 coincident spaces", "That space alone"),
}
SETTINGS = {"sweep-x": "One sweep, along x", "sweep-variance": "One sweep, axis by variance",
            "octgrid-inside": "Octant grid, camera inside", "octgrid-outside": "Octant grid, camera outside"}
PLACES = {"origin": "Near the origin", "map": "On a map, at 5e6", "settlements": "A dozen settlements, 1e11 apart"}
DOUBLES = {"step": "Step", "box": "Box", "sphere": "Sphere", "planes": "Planes", "ray": "Ray", "cast": "Box cast",
           "nearest": "8 nearest"}
BYTES_A_PAIR = {"Search": 24, "World": 32}


def only_figures(race: Race) -> Figures:
    (figures,) = race.contenders.values()
    return figures


def soak_row(race: Race) -> Row:
    row: Row = {"History": race.name}
    for kind, title in ("step", "Step"), ("box", "Box query"), ("ray", "Ray"):
        worn, fresh = series(only_figures(race), f"worn-{kind}"), series(only_figures(race), f"fresh-{kind}")
        worst = max(worn, key=lambda checkpoint: worn[checkpoint] / fresh[checkpoint])
        row[title] = factor(worn[worst], fresh[worst])
    return row


def spike_row(race: Race) -> Row:
    frames = series(only_figures(race), "frame").values()
    return {"Scene": f"{race.name}, {race.boxes:,}", "Frames": f"{len(frames):,}",
            "Worst step over the median": factor(max(frames), median(frames))}


def cost_row(what: str, ms: float, yardstick: str, yardstick_ms: float) -> Row:
    return {"What": what, "Time": duration(ms), "Yardstick": yardstick, "Over it": factor(ms, yardstick_ms)}


def cost_rows(race: Race) -> Iterator[Row]:
    figures = only_figures(race)
    if race.name == "streaming":
        others = series(figures, "frame").values()
        yield cost_row("Streaming: the frame that loads", figures["load"], "The chunk alone", figures["alone"])
        yield cost_row("Streaming: the frame that unloads", figures["unload"], "The chunk alone", figures["alone"])
        yield cost_row("Streaming: the worst other frame", max(others), "The median frame", median(others))
    elif race.name in YARDSTICKS:
        what, yardstick = YARDSTICKS[race.name]
        yield cost_row(what.format(boxes=race.boxes), figures["time"], yardstick, figures["yardstick"])


def doubles_row(race: Race) -> Row:
    figures = only_figures(race)
    return {"Where": PLACES[race.name],
            **{title: factor(figures[name], figures[f"float-{name}"]) for name, title in DOUBLES.items()}}


def history_row(race: Race) -> Row:
    figures = only_figures(race)
    return {"History": race.name, "What happens": HISTORIES[race.name], "A frame": duration(figures["time"]),
            "The worst": duration(figures["worst"])}


def call_rows(races: list[Race]) -> Iterator[Row]:
    for name in dict.fromkeys(name for race in races for name in only_figures(race) if name.startswith("bp_")):
        yield {"Call": name, **{f"{race.name}, {race.boxes:,}": duration(only_figures(race)[name]) for race in races}}


def setting_rows(races: list[Race], default_kernel: str) -> Iterator[Row]:
    for name in dict.fromkeys(name for race in races for name in race.contenders):
        if name in ("unordered", default_kernel):
            continue
        yield {"Setting": SETTINGS.get(name, f"Kernel `{name}`"),
               **{f"{race.boxes:,} boxes": factor(race.figure(name), race.figure("unordered")) for race in races}}


def thread_rows(race: Race) -> Iterator[Row]:
    for name, title in ("sorted", "Search"), ("world", "World"):
        serial = race.figure(f"{name}-in-turn", "serial")
        yield {"Case": f"{title}, {race.name}, {race.boxes:,}",
               "Speed-up": factor(race.figure(name), race.figure(f"{name}-2-threads")),
               "Serial fraction": None if serial is None else f"{serial:.1%}"}


def memory_rows(race: Race) -> Iterator[Row]:
    for name, figures in race.contenders.items():
        kind = "Search" if name == "sorted" else "World"
        rest = figures["peak"] - BYTES_A_PAIR[kind] * figures["pairs"]
        yield {"Case": f"{kind}, {race.name}, {race.boxes:,}", "Pairs": f"{figures['pairs']:,.0f}",
               "Peak": f"{digits(figures['peak'] / 1e6, 3)} MB", "Bytes a box": f"{max(0, rest / race.boxes):.0f}",
               "Late allocations": f"{figures['late_allocations']:.0f}"}


def growth_rows(races: list[Race]) -> Iterator[Row]:
    """Each scene is run at two sizes, of which the second is ten times the first."""
    for suite, name in dict.fromkeys((race.suite, race.name) for race in races):
        sizes = [race for race in races if (race.suite, race.name) == (suite, name)]
        times = [only_figures(race)["time"] for race in sizes]
        label = "emptying a world" if suite == "removal" else name
        size = "" if sizes[-1].boxes == 1_000_000 else f", {sizes[-1].boxes:,}"
        growth = factor(times[1], times[0]) if times[1:] else None
        yield {"Scene": label + size, "Time": duration(times[-1]), "Growth": growth}


def own_tables(results: Results) -> dict[str, str]:
    return {
        "soak": markdown(map(soak_row, results.suite("soak"))),
        "spikes": markdown(map(spike_row, results.suite("spikes"))),
        "costs": markdown(row for race in results.suite("costs") for row in cost_rows(race)),
        "doubles": markdown(map(doubles_row, results.suite("doubles"))),
        "history": markdown(map(history_row, results.suite("history"))),
        "settings": markdown(setting_rows(results.suite("settings"), results.context.get("kernel", ""))),
        "threads": markdown(row for race in results.suite("threads") for row in thread_rows(race)),
        "memory": markdown(row for race in results.suite("memory") for row in memory_rows(race)),
        "growth": markdown(side_by_side(growth_rows(results.suite("worst", "scale", "removal")))),
    }
