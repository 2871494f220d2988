"""Google Benchmark's JSON output, reduced to each contender's best figures in each race."""

from dataclasses import dataclass, field
from typing import Any, Optional

Figures = dict[str, float]


@dataclass
class Race:
    """One scene at one size. Each contender's figure "time" is its mean step in milliseconds."""

    suite: str
    scene: str
    boxes: int
    contenders: dict[str, Figures] = field(default_factory=dict)

    def figure(self, contender: str, name: str = "time") -> Optional[float]:
        return self.contenders.get(contender, {}).get(name)

    def pairs(self) -> Optional[float]:
        return next((figures["pairs"] for figures in self.contenders.values() if "pairs" in figures), None)


def read_races(output: dict[str, Any]) -> tuple[list[Race], list[str]]:
    """Returns the races, with the least value of each figure over the rounds, and the failures."""
    races: dict[tuple[str, str, str], Race] = {}
    failures = []
    for run in output["benchmarks"]:
        suite, scene, boxes, contender = run["name"].split("/")[:4]
        if run.get("error_occurred"):
            failures.append(f"{suite}/{scene}/{boxes}: {contender} {run['error_message']}")
            continue
        race = races.setdefault((suite, scene, boxes), Race(suite, scene, int(boxes)))
        best = race.contenders.setdefault(contender, {})
        for name, value in {**run, "time": run["real_time"]}.items():
            if isinstance(value, float):
                best[name] = min(value, best.get(name, value))
    return list(races.values()), failures


def ratio(numerator: Optional[float], denominator: Optional[float]) -> Optional[float]:
    return numerator / denominator if numerator is not None and denominator else None


def three_digits(value: float) -> str:
    rounded = float(f"{value:.3g}")
    if abs(rounded) >= 100:
        return f"{rounded:,.0f}"
    exponent = int(f"{rounded:e}".split("e")[1])
    return f"{rounded:.{2 - exponent}f}"
