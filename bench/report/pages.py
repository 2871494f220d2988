"""Writes a run's figures into the README, the benchmarks page and the chart."""

import platform
import re
import sys
from pathlib import Path

import chart
from contests import SECTIONS, all_contests, count_losses, headline_table, losses, section_table
from results import Results
from tables import own_tables

README, PAGE, CHART = Path("README.md"), Path("docs/benchmarks.md"), Path("docs/benchmarks.svg")


def processor() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    return model[1] if model else platform.machine()


def describe_run(results: Results) -> str:
    context = results.context
    caches = ", ".join(f"L{cache['level']} {cache['size'] // 1024:,} KiB" for cache in context["caches"]
                       if cache["type"] != "Instruction")
    binding_peers = [row["peers"] for rows in results.bindings.values() for row in rows if "peers" in row]
    lines = [f"- Processor: {processor()}, {context['num_cpus']} cores at {context['mhz_per_cpu'] / 1000:.1f} GHz; "
             f"{caches}. Its widest kernel is `{context['kernel']}`.",
             f"- System: {platform.system()} on {platform.machine()}, {context['compiler']}.",
             f"- Peers: {'; '.join(filter(None, [context['peers'], *binding_peers])) or 'none'}."]
    if results.failures:
        lines.append(f"- Missing, because they failed or were not run: {', '.join(results.failures)}.")
    return "\n".join(lines)


def all_tables(results: Results) -> dict[str, str]:
    """By the name of their place in the page. Those without rows are empty."""
    contests = all_contests(results)
    return {**{section: section_table(contests, section) for section in SECTIONS}, **own_tables(results)}


def fill(page: Path, blocks: dict[str, str]) -> str:
    """The page's text, with each block between its two marker comments."""
    text = page.read_text(encoding="utf-8")
    for name, block in blocks.items():
        start, end = f"<!-- generated: {name} -->\n", "<!-- end -->"
        before, found, rest = text.partition(start)
        if not found or end not in rest:
            sys.exit(f"{page} has no place for {name}: add the lines {start.strip()} and {end}")
        text = f"{before}{start}\n{block or 'Not measured.'}\n\n{rest[rest.index(end):]}"
    return text


def write(results: Results, project: Path, destination: Path) -> None:
    """Reads the project's pages, and writes them under the destination, which may be the project."""
    contests = all_contests(results)
    summary = (f"Default settings, one thread, {processor()}. The lead is the rival's time over this library's.\n"
               "Of the kinds of data that each job in C is timed on, this is the one where the lead is least.\n"
               "The rivals are packaged libraries at their best, and hand-written grids tuned to each scene.\n"
               f"{count_losses(contests)} in the [benchmarks]({PAGE.as_posix()}), which name them.")
    (destination / PAGE).parent.mkdir(parents=True, exist_ok=True)
    page_blocks = {**all_tables(results), "run": describe_run(results), "losses": losses(contests)}
    (destination / PAGE).write_text(fill(project / PAGE, page_blocks), encoding="utf-8")
    if picture := chart.draw(contests):
        (destination / CHART).write_text(picture, encoding="utf-8")
    readme_blocks = {"headlines": f"{headline_table(contests)}\n\n{summary}"}
    (destination / README).write_text(fill(project / README, readme_blocks), encoding="utf-8")
