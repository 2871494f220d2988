"""Times whole jobs from Python, on one thread, beside their rivals, and checks that all agree."""
from __future__ import annotations

import argparse
import importlib.metadata
import json
import math
import platform
import sys
import time
from functools import partial
from typing import Any

from jobs import Call, Job, jobs

SECONDS_PER_JOB = 1.5
MIN_ROUNDS = 2
RIVALS = ["matscipy", "pykdtree", "SciPy", "Shapely"]


def milliseconds(call: Call) -> float:
    start = time.process_time()
    call()
    return (time.process_time() - start) * 1000


def race(job: Job, seconds: float) -> dict[str, Any]:
    deadline = time.perf_counter() + seconds
    calls: dict[str, Call] = {"ms": job.ours}
    if job.sorts:
        calls["unordered_ms"] = partial(job.ours, sort=False)
    for rival, ways in job.rivals.items():
        expected = ways[0]()
        if not all(job.agree(call(), expected) for call in calls.values()):
            sys.exit(f"{rival} disagrees: {job.label}")
    ours, theirs, rounds = dict.fromkeys(calls, math.inf), dict.fromkeys(job.rivals, math.inf), 0
    while rounds < MIN_ROUNDS or time.perf_counter() < deadline:
        for rival, ways in job.rivals.items():
            for way in ways:
                ours = {key: min(ours[key], milliseconds(call)) for key, call in calls.items()}
                theirs[rival] = min(theirs[rival], milliseconds(way))
        rounds += 1
    return {"job": job.label, **ours, "rivals": theirs, "headline": job.headline}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="use tiny sizes, only to check agreement")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the jobs whose label holds this text")
    options = parser.parse_args()
    versions = ", ".join(f"{rival} {importlib.metadata.version(rival)}" for rival in RIVALS)
    print(json.dumps({"peers": f"{versions}, on Python {platform.python_version()}"}), flush=True)
    for job in jobs(50 if options.smoke else 1):
        if options.only in job.label:
            print(job.label, file=sys.stderr)
            print(json.dumps(race(job, 0 if options.smoke else SECONDS_PER_JOB)), flush=True)


if __name__ == "__main__":
    main()
