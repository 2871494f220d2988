"""Usage: python write.py

Pickles worlds in the format of the installed package, each with what it held and the events that it gave next.
Run it once for each new format, at the commit that brings it. Never write an old format's files anew.
"""
from __future__ import annotations

import pickle
from pathlib import Path

import numpy as np

import broadphase as bp

COUNT = 40


def world_with_pending_edits(dimensions: int, skin: float) -> bp.World:
    random = np.random.default_rng(dimensions)
    ids = np.arange(COUNT) * 100_000_000 + 7
    low = random.random((COUNT, dimensions)) * 4
    boxes = np.hstack([low, low + random.random(low.shape) * dimensions / 1.5])
    world = bp.World(margin=0.1, skin=skin, threads=2, max_pairs=5000)
    world.add(ids, boxes, filters=bp.Filters(category=1 << random.integers(0, 3, COUNT), mask=~4,
                                             group=random.integers(-1, 9, COUNT), scene=random.integers(-1, 2, COUNT),
                                             static=random.random(COUNT) < 0.2))
    pairs = world.update()[0]
    world.exclude(pairs[:3])
    world.update()
    world.allow(pairs[:1])
    world.exclude(pairs[5:7])
    world.move(ids[:8], boxes[:8] + 1)
    world.set_filters(ids[8:12], None)
    world.remove(ids[25:])
    world.add(ids[30:], boxes[30:])
    return world


def main() -> None:
    for dimensions, skin in (2, 0), (3, 0), (2, 0.05), (3, 0.05):
        world = world_with_pending_edits(dimensions, skin)
        name = f"format{world.__getstate__()['format']}-{dimensions}d{'-skin' if skin else ''}.pickle"
        record = {"world": pickle.dumps(world, 4), "skin": skin, "ids": world.ids().tolist(),
                  "boxes": world.boxes().tolist(), "filters": np.array(world.filters(), object).tolist(),
                  "exclusions": world.exclusions().tolist(), "pairs": world.pairs().tolist(),
                  "events": [events.tolist() for events in world.update()]}
        with open(Path(__file__).parent / name, "xb") as file:
            pickle.dump(record, file, 4)


if __name__ == "__main__":
    main()
