"""One Markdown table for each suite."""

from statistics import median
from typing import Callable, Iterator, Optional

from results import Figures, Race, ratio, three_digits

Row = dict[str, Optional[str]]

PEERS = {"cgal": "CGAL", "jolt": "Jolt", "bullet": "Bullet", "fcl": "FCL", "brute": "Double loop"}
QUERY_KINDS = {"box": "box", "ray": "closest hit", "move": "move one, query one"}
BYTES_A_PAIR = {"search": 24, "sorted": 24, "world": 32, "world-new-ids": 32}


def number(value: Optional[float], scale: float = 1) -> Optional[str]:
    return None if value is None else three_digits(value * scale)


def whole(value: Optional[float]) -> Optional[str]:
    return None if value is None else f"{round(value):,}"


def percent(share: Optional[float]) -> Optional[str]:
    return None if share is None else f"{share:.1%}"


def times(numerator: Optional[float], denominator: Optional[float]) -> Optional[str]:
    value = ratio(numerator, denominator)
    return None if value is None else three_digits(value) + "x"


def heading(race: Race) -> Row:
    return {"Scene": race.scene, "Boxes": whole(race.boxes)}


def against_peers(race: Race, ours: str, figure: str = "time") -> Row:
    return {title: times(race.figure(peer, figure), race.figure(ours, figure)) for peer, title in PEERS.items()}


def search_rows(race: Race) -> Iterator[Row]:
    unordered, in_order = race.figure("search"), race.figure("sorted")
    yield {**heading(race), "Pairs": whole(race.pairs()), "Unordered, ms": number(unordered),
           "Sorted, ms": number(in_order), "Sorted / unordered": times(in_order, unordered),
           **against_peers(race, "search")}


def small_rows(race: Race) -> Iterator[Row]:
    row: Row = {"Boxes": whole(race.boxes)}
    loop = race.figure("brute")
    row["Double loop, ns"] = number(loop, 1e6)
    for name, title in ("search", "Unordered"), ("sorted", "Sorted"):
        ours = race.figure(name)
        row[f"{title}, ns"] = number(ours, 1e6)
        row[f"{title} - loop, ns"] = None if ours is None or loop is None else f"{(ours - loop) * 1e6:+,.0f}"
    yield row


def kernel_rows(race: Race) -> Iterator[Row]:
    widest, *narrower = race.contenders
    yield {**heading(race), **{f"{name}, ms": number(race.figure(name)) for name in race.contenders},
           **{f"{name} / {widest}": times(race.figure(name), race.figure(widest)) for name in narrower}}


def method_rows(race: Race) -> Iterator[Row]:
    for name in race.contenders:
        if name not in PEERS:
            yield {**heading(race), "Method": name, "ms": number(race.figure(name)), **against_peers(race, name)}


def world_rows(race: Race) -> Iterator[Row]:
    for name, note in ("world", ""), ("world-new-ids", ", new ids"):
        if name in race.contenders:
            yield {**heading(race), "Scene": race.scene + note, "Pairs": whole(race.pairs()),
                   "Step, ms": number(race.figure(name)), **against_peers(race, name)}


def series(figures: Figures, prefix: str) -> dict[int, float]:
    return {int(name[len(prefix):]): value for name, value in figures.items() if name.startswith(prefix)}


def spike_rows(race: Race) -> Iterator[Row]:
    for figures in race.contenders.values():
        updates = series(figures, "update")
        unordered, in_order = (median(series(figures, name).values()) for name in ("search", "sorted"))
        worst_frame = max(updates, key=updates.__getitem__)
        yield {**heading(race), "Frames": whole(len(updates)), "Median step, ms": number(median(updates.values())),
               "Worst step, ms": number(updates[worst_frame]), "At frame": whole(worst_frame + 1),
               "Worst / unordered search": times(updates[worst_frame], unordered),
               "Worst / sorted search": times(updates[worst_frame], in_order)}


def soak_rows(race: Race) -> Iterator[Row]:
    for figures in race.contenders.values():
        row = heading(race)
        for kind in "step", "box", "ray":
            worn, fresh = series(figures, f"worn-{kind}"), series(figures, f"fresh-{kind}")
            worst = max(worn, key=lambda frame: worn[frame] / fresh[frame])
            row[f"{kind}, us"] = number(worn[worst], 1e3)
            row[f"{kind} / fresh"] = times(worn[worst], fresh[worst])
        yield row


def query_rows(race: Race) -> Iterator[Row]:
    for kind, title in QUERY_KINDS.items():
        yield {**heading(race), "Query": title, "ns": number(race.figure("world", kind), 1e6),
               **against_peers(race, "world", kind)}


def thread_rows(race: Race) -> Iterator[Row]:
    for name in "search", "world":
        one, two = race.figure(name), race.figure(f"{name}-2-threads")
        yield {**heading(race), "Object": name, "One thread, ms": number(one), "Two threads, ms": number(two),
               "Speed-up": times(one, two), "Serial fraction": percent(race.figure(f"{name}-in-turn", "serial"))}


def memory_rows(race: Race) -> Iterator[Row]:
    for name, figures in race.contenders.items():
        rest = figures["peak"] - BYTES_A_PAIR[name] * figures["pairs"]
        yield {**heading(race), "Object": name, "Pairs": whole(figures["pairs"]),
               "Peak, MB": number(figures["peak"], 1e-6), "Bytes a box": whole(rest / race.boxes),
               "Late growth": percent(figures["late_growth"]), "Late allocations": whole(figures["late_allocations"])}


def bullet_rows(race: Race) -> Iterator[Row]:
    for figure, title in ("broad", "broad phase"), ("time", "whole step"):
        ours, theirs = race.figure("world", figure), race.figure("bullet", figure)
        yield {"Scene": race.scene, "Bodies": whole(race.boxes), "Timed": title, "This library, ms": number(ours),
               "btDbvtBroadphase, ms": number(theirs), "Speed-up": times(theirs, ours)}


def growth_rows(races: list[Race], contender: str, figures: dict[str, str]) -> Iterator[Row]:
    """Sets a scene's sizes side by side. figures maps each one's name to a note for its row."""
    for scene in dict.fromkeys(race.scene for race in races):
        sizes = [race for race in races if race.scene == scene]
        for figure, note in figures.items():
            measured = [race.figure(contender, figure) for race in sizes]
            yield {"Scene": scene + note, **{f"{race.boxes:,}, ms": number(ms) for race, ms in zip(sizes, measured)},
                   "Growth": times(measured[-1], measured[0]) if len(sizes) > 1 else None}


def each_race(rows: Callable[[Race], Iterator[Row]]) -> Callable[[list[Race]], Iterator[Row]]:
    return lambda races: (row for race in races for row in rows(race))


SUITES: dict[str, Callable[[list[Race]], Iterator[Row]]] = {
    "search": each_race(search_rows),
    "small": each_race(small_rows),
    "kernels": each_race(kernel_rows),
    "methods": each_race(method_rows),
    "world": each_race(world_rows),
    "spikes": each_race(spike_rows),
    "soak": each_race(soak_rows),
    "queries": each_race(query_rows),
    "threads": each_race(thread_rows),
    "scale": lambda races: growth_rows(races, "search", {"time": ""}),
    "memory": each_race(memory_rows),
    "worst": lambda races: growth_rows(races, "search", {"time": ""}),
    "removal": lambda races: growth_rows(races, "world", {way: f", {way}" for way in ("forward", "reverse", "random")}),
    "bullet": each_race(bullet_rows),
}

TEXT_COLUMNS = {"Scene", "Method", "Query", "Object", "Timed", "Case", "Ours", "Faster"}


def markdown(rows: list[Row]) -> str:
    """A table that also lines up as plain text. Columns without values are left out."""
    titles = [title for title in dict.fromkeys(title for row in rows for title in row)
              if any(row.get(title) for row in rows)]
    columns = []
    for title in titles:
        cells = [row.get(title) or "" for row in rows]
        width = max(len(title), 3, *map(len, cells))
        align, rule = (str.ljust, "-" * width) if title in TEXT_COLUMNS else (str.rjust, "-" * (width - 1) + ":")
        columns.append([align(text, width) for text in (title, rule, *cells)])
    return "\n".join("| " + " | ".join(line) + " |" for line in zip(*columns))


def suite_table(suite: str, races: list[Race]) -> str:
    return markdown(list(SUITES[suite](races)))


def loss_rows(race: Race) -> Iterator[Row]:
    figures = {"queries": QUERY_KINDS, "bullet": {"broad": "broad phase", "time": "whole step"}}.get(race.suite)
    for figure, note in (figures or {"time": ""}).items():
        for ours in race.contenders:
            for peer, title in PEERS.items():
                our_time, peer_time = race.figure(ours, figure), race.figure(peer, figure)
                if ours not in PEERS and our_time and peer_time and peer_time < our_time:
                    yield {"Case": f"{race.suite} {note}".strip(), **heading(race), "Ours": ours, "Faster": title,
                           "By": times(our_time, peer_time)}


def losses_table(races: list[Race]) -> str:
    """Every case in which a peer, or the double loop, took less time than this library."""
    return markdown(list(each_race(loss_rows)(races))) or "No peer was faster in any case that was measured."
