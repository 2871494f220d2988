"""What a run measured: each contender's best figures in each race, and the rows of the bindings' own benchmarks."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Optional

Figures = dict[str, float]


@dataclass
class Race:
    """One scene or task at one size. Times are in milliseconds, and a contender's figure "time" is its mean step."""

    suite: str
    name: str
    boxes: int
    contenders: dict[str, Figures] = field(default_factory=dict)

    def figure(self, contender: str, name: str = "time") -> Optional[float]:
        return self.contenders.get(contender, {}).get(name)

    def times(self, figure: str = "time") -> Figures:
        return {contender: figures[figure] for contender, figures in self.contenders.items() if figure in figures}


@dataclass
class Results:
    """Each part of a run, a race or a binding, is in races, bindings or failures, under its name."""

    context: dict[str, Any] = field(default_factory=dict)
    races: dict[str, Race] = field(default_factory=dict)
    bindings: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def has(self, part: str) -> bool:
        return part in self.races or part in self.bindings

    def forget(self, part: str) -> None:
        self.races.pop(part, None)
        self.bindings.pop(part, None)
        self.failures.pop(part, None)

    def of_parts(self, parts: list[str]) -> "Results":
        """Only those parts, in that order."""
        return Results(self.context, {part: self.races[part] for part in parts if part in self.races},
                       {part: self.bindings[part] for part in parts if part in self.bindings},
                       {part: self.failures.get(part, "not run") for part in parts if not self.has(part)})

    def suite(self, *names: str) -> list[Race]:
        return [race for race in self.races.values() if race.suite in names]

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".tmp")
        unfinished.write_text(json.dumps(asdict(self)))
        unfinished.replace(path)


def load(path: Path) -> Results:
    saved = json.loads(path.read_text())
    saved["races"] = {part: Race(**race) for part, race in saved["races"].items()}
    return Results(**saved)


def read_race(heats: list[dict[str, Any]]) -> Race:
    """Takes Google Benchmark's records, and keeps the least value of each figure over the rounds."""
    suite, name, boxes = heats[0]["name"].split("/")[:3]
    race = Race(suite, name, int(boxes))
    for heat in heats:
        best = race.contenders.setdefault(heat["name"].split("/")[3], {})
        for figure, value in {**heat, "time": heat["real_time"]}.items():
            if isinstance(value, float):
                best[figure] = min(value, best.get(figure, value))
    return race


def series(figures: Figures, prefix: str) -> dict[int, float]:
    """The figures whose names are the prefix and a number."""
    return {int(name[len(prefix):]): value for name, value in figures.items() if name.startswith(prefix)}
