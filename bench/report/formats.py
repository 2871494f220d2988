"""Numbers and tables as text."""

from typing import Iterable, Optional

Row = dict[str, Optional[str]]


def digits(value: float, count: int) -> str:
    rounded = float(f"{value:.{count}g}")
    exponent = int(f"{rounded:e}".split("e")[1])
    return f"{rounded:,.{max(0, count - 1 - exponent)}f}"


def duration(ms: Optional[float]) -> Optional[str]:
    if ms is None:
        return None
    scale, unit = next((scale, unit) for scale, unit in ((1, "ms"), (1e3, "µs"), (1e6, "ns"))
                       if ms * scale >= 1 or unit == "ns")
    return f"{digits(ms * scale, 3)} {unit}"


def factor(numerator: Optional[float], denominator: Optional[float]) -> Optional[str]:
    """Two digits, which is what another run repeats; but three where two would hide a loss."""
    if numerator is None or not denominator:
        return None
    value = numerator / denominator
    return digits(value, 3 if 1 < value < 1.1 or .99 < value < 1 else 2) + "x"


def column(title: str, cells: list[str]) -> list[str]:
    """Figures go to the right, and words to the left."""
    width = max(len(title), 3, *map(len, cells))
    if all(cell[:1] in "0123456789" and len(cell.split()) <= 2 for cell in cells):
        return [text.rjust(width) for text in (title, "-" * (width - 1) + ":", *cells)]
    return [text.ljust(width) for text in (title, "-" * width, *cells)]


def side_by_side(rows: Iterable[Row]) -> list[Row]:
    """Folds a long, narrow table into two halves. A space tells the second half's titles from the first's."""
    table = list(rows)
    half = (len(table) + 1) // 2
    for left, right in zip(table[:half], table[half:]):
        left.update({f"{title} ": cell for title, cell in right.items()})
    return table[:half]


def markdown(rows: Iterable[Row]) -> str:
    """A table that also lines up as plain text. Columns without values are left out."""
    table = list(rows)
    titles = dict.fromkeys(title for row in table for title in row)
    columns = [column(title, [row.get(title) or "" for row in table])
               for title in titles if any(row.get(title) for row in table)]
    return "\n".join("| " + " | ".join(line) + " |" for line in zip(*columns))
