"""Builds and runs the benchmarks, prints their tables, and with --write publishes them."""

import argparse
import json
import os
import sys
import time
from pathlib import Path

import pages
import programs
from contests import BINDINGS, all_contests, losses
from formats import markdown
from programs import ROOT, Failure
from results import Results, load
from tables import call_rows

ENVIRONMENT = """environment:
  CMAKE_PREFIX_PATH  where to find peers, such as Jolt
  BP_DATA_DIR        the folder of the cloth data; without it the cloth is skipped
  BP_BENCH_SEED      another seed for the scenes"""


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__, epilog=ENVIRONMENT,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filters", nargs="*", metavar="FILTER",
                        help="a suite, a scene, or more of a name from --list, such as moving/uniform/100000")
    parser.add_argument("--list", action="store_true", help="print the names of the parts, and run none")
    parser.add_argument("--build", action="store_true", help="build everything, and run nothing")
    parser.add_argument("--only", metavar="NAME,...", help="run just these contenders, such as sorted,cgal")
    parser.add_argument("--rounds", type=int, help="how often the contenders take turns (default 5)")
    parser.add_argument("--smoke", action="store_true",
                        help="small scenes, to check that all agree; the pages go to the build folder's smoke/")
    parser.add_argument("--write", action="store_true",
                        help="rewrite the figures in the README and docs/; with filters, the other parts keep "
                             "their results from the last --write")
    parser.add_argument("--resume", action="store_true", help="with --write: run only what the last one lacks")
    parser.add_argument("--no-bindings", action="store_true", help="leave out Python and JavaScript")
    parser.add_argument("--time-limit", type=float, default=180, metavar="SECONDS", help="for each part (default 180)")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build" / "benchmarks", metavar="DIR")
    options = parser.parse_intermixed_args()
    if options.write and (options.smoke or options.only):
        parser.error("--write needs whole races: no --smoke and no --only")
    if options.resume and not options.write:
        parser.error("--resume needs --write")
    return options


def race_command(program: Path, options: argparse.Namespace) -> list[str]:
    return [str(program), *["--smoke"] * options.smoke, *[f"--only={options.only}"] * bool(options.only),
            *[f"--rounds={options.rounds}"] * (options.rounds is not None)]


def is_selected(part: str, filters: list[str]) -> bool:
    return not filters or any(f"/{chosen}/" in f"/{part}/" for chosen in filters)


def run_part(part: str, command: list[str], options: argparse.Namespace, results: Results) -> None:
    start = time.monotonic()
    results.forget(part)
    try:
        if part in BINDINGS:
            results.bindings[part] = programs.run_binding(part, options.smoke, options.time_limit)
        else:
            results.races[part], results.context = programs.run_race(command, part, options.time_limit)
    except (Failure, OSError, json.JSONDecodeError) as failure:
        results.failures[part] = str(failure)
    outcome = f"FAILED: {results.failures[part]}" if part in results.failures else ""
    print(f"{time.monotonic() - start:5.1f} s  {part} {outcome}", file=sys.stderr, flush=True)


def run_parts(parts: list[str], command: list[str], options: argparse.Namespace) -> Results:
    """A run that will be published saves its results as it goes, so that another can finish or amend it."""
    saved = options.build_dir / "results.json"
    amends = options.write and (options.resume or options.filters)
    if amends and not saved.exists():
        raise Failure("There is no earlier run to amend. Start with bench/run --write alone.")
    results = load(saved) if amends else Results()
    for part in parts:
        if not (options.resume and results.has(part)):
            run_part(part, command, options, results)
        if options.write:
            results.save(saved)
    return results


def print_tables(results: Results) -> None:
    for name, table in {**pages.all_tables(results), "calls": markdown(call_rows(results.suite("calls")))}.items():
        if table:
            print(f"\n{name}\n\n{table}")
    if any(each.rivals for each in all_contests(results)):
        print(f"\n{losses(all_contests(results))}")


def run(options: argparse.Namespace) -> None:
    command = race_command(programs.build(options.build_dir), options)
    if not os.environ.get("BP_DATA_DIR"):
        print("Benchmarks: skipping the cloth, as BP_DATA_DIR is not set", file=sys.stderr)
    parts = [*programs.list_races(command), *([] if options.no_bindings or options.only else BINDINGS)]
    published = [part for part in parts if not part.startswith("calls/")]
    with_calls = options.list or options.smoke or any(name.split("/")[0] == "calls" for name in options.filters)
    chosen = [part for part in (parts if with_calls else published) if is_selected(part, options.filters)]
    if not chosen:
        raise Failure("Nothing matches the filters and contenders given. bench/run --list names the parts.")
    if options.list:
        return print("\n".join(chosen))
    if options.build:
        for binding in BINDINGS.keys() & chosen:
            programs.build_binding(binding)
        return

    results = run_parts(chosen, command, options)
    shown = results.of_parts(chosen)
    if not options.smoke:
        print_tables(shown)
    if results.races and (options.write or options.smoke and not options.only):
        pages.write(results.of_parts(published), ROOT, ROOT if options.write else options.build_dir / "smoke")
    if shown.failures:
        raise Failure("\n" + "\n".join(f"FAILED {part}: {why}" for part, why in shown.failures.items()))
    print("\nAll contenders agree.")


if __name__ == "__main__":
    try:
        run(read_options())
    except Failure as failure:
        sys.exit(str(failure))
