"""Configures, builds and runs the benchmarks, and prints the ratios."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import chart
from results import Race, read_races
from tables import SUITES, losses_table, suite_table

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "benchmarks.md"
CHART = ROOT / "docs" / "benchmarks.svg"

ENVIRONMENT = """environment:
  CMAKE_PREFIX_PATH  where to find peers, such as Jolt
  BP_DATA_DIR        the folder of the cloth data; without it that scene is skipped
  BP_BENCH_SEED      another seed for the scenes"""


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__,
                                     epilog=f"suites:\n  {' '.join(SUITES)}\n\n{ENVIRONMENT}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filters", nargs="*", metavar="FILTER",
                        help="a suite, a scene, or more of suite/scene/boxes, such as search/uniform/100000")
    parser.add_argument("--only", metavar="NAME,...", help="run just these contenders, such as search,cgal")
    parser.add_argument("--rounds", type=int, help="how often the contenders take turns (default 5)")
    parser.add_argument("--smoke", action="store_true", help="small scenes, only to check that all agree")
    parser.add_argument("--write", action="store_true",
                        help="rewrite the tables of the suites that ran in docs/benchmarks.md, and the chart")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build" / "benchmarks", metavar="DIR")
    options = parser.parse_intermixed_args()
    if options.write and (options.smoke or options.only or not set(options.filters) <= set(SUITES)):
        parser.error("--write needs whole suites: no --smoke, no --only, and only suites as filters")
    return options


def run_quietly(command: list[str]) -> str:
    """Returns the command's output, or exits with all that it printed."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}{' '.join(command)}: failed with status {done.returncode}")
    return done.stdout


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


def selection_arguments(options: argparse.Namespace) -> list[str]:
    return [*options.filters, *["--smoke"] * options.smoke, *[f"--only={options.only}"] * bool(options.only),
            *[f"--rounds={options.rounds}"] * (options.rounds is not None)]


def run_suite(command: list[str], suite: str) -> dict[str, Any]:
    arguments = [*command, f"--benchmark_filter=^{suite}/", "--benchmark_format=json"]
    done = subprocess.run(arguments, stdout=subprocess.PIPE, text=True)
    if done.returncode not in (0, 1):  # 1 means that contenders disagree, which the output explains
        sys.exit(f"{' '.join(arguments)}: failed with status {done.returncode}")
    output: dict[str, Any] = json.loads(done.stdout)
    return output


def describe_machine(context: dict[str, Any]) -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    caches = ", ".join(f"L{cache['level']} {cache['size'] // 1024:,} KiB" for cache in context["caches"]
                       if cache["type"] != "Instruction")
    return "\n".join([
        f"- Processor: {model[1] if model else platform.machine()}, {context['num_cpus']} cores at "
        f"{context['mhz_per_cpu'] / 1000:.1f} GHz; {caches}. Its widest kernel is `{context['kernel']}`.",
        f"- System: {platform.system()} on {platform.machine()}, {context['compiler']}.",
        f"- Peers: {context['peers'] or 'none'}."])


def write_page(blocks: dict[str, str]) -> None:
    page = PAGE.read_text()
    for name, block in blocks.items():
        start, end = f"<!-- generated: {name} -->\n", "<!-- end -->"
        before, found, rest = page.partition(start)
        if not found or end not in rest:
            sys.exit(f"{PAGE} has no place for {name}: add the lines {start.strip()} and {end}")
        page = f"{before}{start}\n{block}\n\n{rest[rest.index(end):]}"
    PAGE.write_text(page)


def main() -> None:
    options = read_options()
    command = [str(build(options.build_dir)), *selection_arguments(options)]
    if not os.environ.get("BP_DATA_DIR"):
        print("Benchmarks: skipping the cloth, as BP_DATA_DIR is not set", file=sys.stderr)

    races: list[Race] = []
    failures: list[str] = []
    blocks: dict[str, str] = {}
    names = run_quietly([*command, "--benchmark_list_tests"]).split()
    for suite in dict.fromkeys(name.split("/")[0] for name in names):
        print(f"\n{suite}", end="", flush=True)
        start = time.monotonic()
        output = run_suite(command, suite)
        suite_races, suite_failures = read_races(output)
        blocks[suite] = suite_table(suite, suite_races)
        blocks["machine"] = describe_machine(output["context"])
        print(f" ({time.monotonic() - start:.0f} s)\n\n{blocks[suite]}", flush=True)
        races += suite_races
        failures += suite_failures

    if failures:
        sys.exit("\n" + "\n".join(f"FAILED {failure}" for failure in dict.fromkeys(failures)))
    if not races:
        sys.exit("Nothing matches the filters and contenders given. bench/run --help lists the suites.")
    print("\nAll contenders agree. A peer's column is its time divided by this library's.")
    if not options.filters and not options.smoke:
        blocks["losses"] = losses_table(races)
        print(f"\nWhere a peer wins\n\n{blocks['losses']}")
    if options.write:
        write_page(blocks)
        picture = chart.draw(races) if chart.SECTIONS.keys() <= blocks.keys() else ""
        if picture:
            CHART.write_text(picture)


if __name__ == "__main__":
    main()
