"""Every case in which this library meets a rival, and the tables that are made of those cases."""

import re
from dataclasses import dataclass
from math import inf
from typing import Iterator, Optional

from formats import Row, duration, factor, markdown
from results import Figures, Race, Results

RIVALS = {"grid": "Uniform grid", "brute": "Double loop", "box2d": "Box2D", "bullet": "Bullet", "cgal": "CGAL",
          "fcl": "FCL", "jolt": "Jolt", "embree": "Embree", "nanoflann": "nanoflann", "rtree": "Boost R-tree"}

# These only patch the pairs of the frame before, so they are rivals of the world and not of a search from scratch.
INCREMENTAL = ("Bullet", "Box2D")

DATA = {"uniform": "even", "clusters": "clustered", "swept-cloth": "real cloth"}
TASKS = {
    "game": "Game frame, {boxes:,} walls and characters",
    "game-crowd": "Game frame, {boxes:,}, mostly characters",
    "views-0": "Server tick, no entity moves",
    "views-10": "Server tick, 10% move",
    "views-100": "Server tick, all move",
    "particles-10": "{boxes:,} particles, 10 neighbours",
    "particles-50": "{boxes:,} particles, 50 neighbours",
    "particles-30": "{boxes:,} particles, 30 neighbours",
    "structures": "1,000 structures of 100 particles",
    "cloth": "Cloth, {boxes:,} edges",
    "first-hit": "Ray, first hit",
    "any-hit": "Ray, any hit",
    "first-hit-fans": "Ray in a fan, first hit",
    "any-hit-fans": "Ray in a fan, any hit",
    "box-1": "Box of side 1",
    "box-16": "Box of side 16",
    **{f"{task}-{scene}": f"{label}, {data}" for scene, data in DATA.items()
       for task, label in (("nearest-1", "Nearest point"), ("nearest-8", "8 nearest points"),
                           ("each-nearest-8", "8 nearest of each of {boxes:,} points"))},
}
WORLDS = {"world": "", "world-query": ", with a query"}
SINGLE_QUERIES = {"box": "box", "ray": "first hit", "move": "move, then box"}
IN_BULLET = {"broad": "broad phase", "time": "whole step"}
BINDINGS = {"python": "Python", "js": "JavaScript"}
SECTIONS = {"jobs": "Whole jobs", "search": "Search", "world": "World", "batches": "Queries in batches",
            "queries": "Single queries", "bullet": "Inside Bullet", **BINDINGS}

# The README's jobs, as patterns for section/race/boxes. Of the cases that match, it shows the one with the least lead.
HEADLINES = {
    "All pairs of about 100,000 boxes": r"search/.*/(100000|92230)",
    "World step, most boxes moving": r"world/(uniform|mixed|clusters|flat|teleport|creep|cloth)/(100000|92230)",
    "World step, boxes in contact": r"world/(pile|mesh|tremble|pelted)/100000",
    "World step, most boxes at rest": r"world/(level|asleep|flicker|churn)/100000",
    "2D game: moves, queries and rays": r"jobs/game.*",
    "Interest management": r"jobs/views-.*",
    "Neighbours within a cutoff": r"jobs/(particles-|structures).*",
    "Nearest neighbours, with the build": r"jobs/each-nearest-.*",
    "Edge-edge candidates": r"jobs/cloth/.*",
    "Rays among 100,000 boxes": r"batches/(first|any)-hit.*",
}


@dataclass
class Contest:
    section: str
    label: str
    ms: float
    rivals: Figures  # milliseconds by name
    unordered_ms: Optional[float] = None
    headline: Optional[str] = None

    def ranking(self) -> list[str]:
        return sorted(self.rivals, key=self.rivals.__getitem__)

    def lead(self, rival: str) -> Optional[str]:
        return factor(self.rivals[rival], self.ms)

    def least_lead(self) -> float:
        return min(self.rivals.values(), default=inf) / self.ms

    def is_lost(self) -> bool:
        return any(ms < self.ms for ms in self.rivals.values())

    def against_fastest(self) -> Row:
        return next(({"Fastest rival": rival, "Lead": self.lead(rival)} for rival in self.ranking()), {})

    def against_runner_up(self) -> Optional[str]:
        return next((f"{rival} {self.lead(rival)}" for rival in self.ranking()[1:]), None)


def best_of_each_rival(times: Figures) -> Figures:
    best: Figures = {}
    for contender, ms in times.items():
        if rival := RIVALS.get(contender.split("-")[0]):
            best[rival] = min(ms, best.get(rival, ms))
    return best


def contest(section: str, label: str, race: Race, ours: str, figure: str = "time") -> Iterator[Contest]:
    """One contest, or none if that contender did not play."""
    times = race.times(figure)
    if ours in times:
        case = f"{section}/{race.name}/{race.boxes}" if ours in ("sorted", "world") else ""
        headline = next((job for job, pattern in HEADLINES.items() if re.fullmatch(pattern, case)), None)
        rivals = {name: ms for name, ms in best_of_each_rival(times).items()
                  if section != "search" or name not in INCREMENTAL}
        yield Contest(section, label, times[ours], rivals, times.get("unordered") if ours == "sorted" else None,
                      headline)


def race_contests(race: Race) -> Iterator[Contest]:
    scene = f"{race.name}, {race.boxes:,}"
    if race.suite in ("jobs", "batches"):
        for ours in "world", "sorted":
            yield from contest(race.suite, TASKS[race.name].format(boxes=race.boxes), race, ours)
    elif race.suite in ("small", "moving", "calm"):
        yield from contest("search", scene, race, "sorted")
        for ours, note in WORLDS.items():
            yield from contest("world", scene + note, race, ours)
    elif race.suite in ("queries", "bullet"):
        for figure, note in (SINGLE_QUERIES if race.suite == "queries" else IN_BULLET).items():
            yield from contest(race.suite, f"{race.name}, {note}", race, "world", figure)


def all_contests(results: Results) -> list[Contest]:
    """In the order of the sections."""
    contests = [each for race in results.races.values() for each in race_contests(race)]
    contests += [Contest(binding, row["job"], row["ms"], row["rivals"], row.get("unordered_ms"),
                         BINDINGS[binding] if row.get("headline") else None)
                 for binding, rows in results.bindings.items() for row in rows if "job" in row]
    return sorted(contests, key=lambda each: list(SECTIONS).index(each.section))


def section_table(contests: list[Contest], section: str) -> str:
    return markdown({"Case": each.label, "Time": duration(each.ms), "Unordered": duration(each.unordered_ms),
                     **each.against_fastest(), "Over the next": each.against_runner_up()}
                    for each in contests if each.section == section)


def count_losses(contests: list[Contest]) -> str:
    lost, cases = sum(each.is_lost() for each in contests), sum(bool(each.rivals) for each in contests)
    return f"A rival is faster in {lost or 'none'} of the {cases} cases"


def losses(contests: list[Contest]) -> str:
    """Names the cases only: their figures are in their own tables."""
    lines = []
    for section, title in SECTIONS.items():
        by_rival: dict[str, list[str]] = {}
        for each in contests:
            if each.section == section and each.is_lost():
                by_rival.setdefault(each.ranking()[0], []).append(each.label)
        lines += [f"- **{title}** ({rival}): {'; '.join(labels)}." for rival, labels in by_rival.items()]
    return "\n".join([f"{count_losses(contests)}.", "", *lines]).strip()


def headline_table(contests: list[Contest]) -> str:
    jobs = ([each for each in contests if each.headline == job] for job in HEADLINES)
    shown = [min(cases, key=Contest.least_lead) for cases in jobs if cases]
    shown += [each for each in contests if each.headline in BINDINGS.values()]
    return markdown({"Job": each.headline, "Case": each.label, "Time": duration(each.ms),
                     **each.against_fastest()} for each in shown)
