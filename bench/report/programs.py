"""Builds and runs the benchmark programs. Each part of a run is a process of its own, so that it fails alone."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from results import Race, read_race

ROOT = Path(__file__).resolve().parents[2]


class Failure(Exception):
    """A program could not be built, crashed, ran out of time, or found that contenders disagree."""


def run_quietly(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise Failure(f"{done.stdout}{done.stderr}{' '.join(command)}: failed with status {done.returncode}")
    return done.stdout


def run_timed(command: list[str], seconds: float) -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise Failure(f"took over {seconds:g} s; see --time-limit") from None


def build(folder: Path) -> Path:
    """Returns the benchmark program."""
    print(f"Building in {folder}", file=sys.stderr)
    configured = run_quietly(["cmake", "-S", str(ROOT), "-B", str(folder), "-DCMAKE_BUILD_TYPE=Release",
                              "-DBP_BUILD_BENCH=ON"])
    for skipped in re.findall(r"Benchmarks: skipping .*", configured):
        print(skipped, file=sys.stderr)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    run_quietly(["cmake", "--build", str(folder), "--target", "bp_bench", "--parallel", jobs])
    return folder / "bench" / "bp_bench"


def list_races(command: list[str]) -> list[str]:
    """Their names, as suite/name/boxes."""
    heats = run_quietly([*command, "--benchmark_list_tests"]).split()
    return list(dict.fromkeys("/".join(heat.split("/")[:3]) for heat in heats))


def run_race(command: list[str], name: str, seconds: float) -> tuple[Race, dict[str, Any]]:
    """Also returns the program's description of the machine."""
    done = run_timed([*command, name, "--benchmark_format=json"], seconds)
    if done.returncode not in (0, 1):  # 1 means that contenders disagree, which the output explains
        raise Failure(f"ended with status {done.returncode}")
    output = json.loads(done.stdout)
    for heat in output["benchmarks"]:
        if heat.get("error_occurred"):
            raise Failure(f"{heat['name'].split('/')[3]} {heat['error_message']}")
    return read_race(output["benchmarks"]), output["context"]


def binding_script(binding: str) -> Path:
    return ROOT / "bench" / binding / "run"


def build_binding(binding: str) -> None:
    run_quietly([str(binding_script(binding)), "--build"])


def run_binding(binding: str, smoke: bool, seconds: float) -> list[dict[str, Any]]:
    """A binding's script prints a JSON object on each line: {"peers": their versions}, or a row of its table as
    {"job": label, "ms": time, "rivals": {name: time}}, with "unordered_ms" if it has that too, and "headline": true for
    those that the README shows."""
    build_binding(binding)
    done = run_timed([str(binding_script(binding)), *["--smoke"] * smoke], seconds)
    if done.returncode != 0:
        raise Failure(f"ended with status {done.returncode}")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    if not all("peers" in row or {"job", "ms", "rivals"} <= row.keys() for row in rows):
        raise Failure("printed a line that is neither its peers nor a row")
    return rows
