"""What is installed, and the manual's samples."""
from __future__ import annotations

import importlib.metadata
import inspect
import re
from pathlib import Path

import pytest

import broadphase as bp

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
SAMPLES = re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def test_metadata() -> None:
    distribution = importlib.metadata.distribution("broadphase")
    assert distribution.version == bp.__version__
    assert distribution.requires == ["numpy>=1.21"]
    assert re.search(r"^Tag: py3-none-(?!any)", distribution.read_text("WHEEL") or "", re.MULTILINE)
    assert (Path(bp.__file__).parent / "py.typed").exists()


def test_every_public_name_is_documented() -> None:
    assert sorted(bp.__all__) == [name for name in dir(bp) if not name.startswith("_")]
    members = [(name, getattr(bp, name)) for name in bp.__all__]
    members += [member for kind in (bp.World, bp.Sweep, bp.OctGrid) for member in inspect.getmembers(kind)]
    for name, member in members:
        if not name.startswith("_"):
            assert member.__doc__ and re.search(rf"\b{name}\b", MANUAL), name


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_sample_of_the_manual(sample: str) -> None:
    if "import shapely" in sample:
        pytest.importorskip("shapely")
    assert "assert " in sample
    exec(sample, {})
