"""What is installed, and the manual's samples."""
from __future__ import annotations

import importlib.metadata
import inspect
import re
import shutil
import subprocess
import sys
import sysconfig
import typing
from pathlib import Path

import pytest

import broadphase as bp

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
SAMPLES = re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def test_metadata() -> None:
    distribution = importlib.metadata.distribution("broadphase")
    assert distribution.version == bp.__version__
    assert distribution.requires == ["numpy>=1.21"]
    tag = r"cp3\d+-cp3\d+t" if sysconfig.get_config_var("Py_GIL_DISABLED") else "cp311-abi3"
    assert re.search(f"^Tag: {tag}-", distribution.read_text("WHEEL") or "", re.MULTILINE)
    assert "MIT License" in (distribution.read_text("licenses/cglm-LICENSE.txt") or "")
    assert (Path(bp.__file__).parent / "py.typed").exists()


def test_every_public_name_is_documented() -> None:
    assert sorted(bp.__all__) == [name for name in dir(bp) if not name.startswith("_")]
    members = [(name, getattr(bp, name)) for name in bp.__all__]
    members += [member for kind in (bp.World, bp.Sweep, bp.OctGrid) for member in inspect.getmembers(kind)]
    for name, member in members:
        if not name.startswith("_"):
            assert member.__doc__ and re.search(rf"\b{name}\b", MANUAL), name


def test_types_and_sources_can_be_inspected() -> None:
    for public in bp.World, bp.Sweep, bp.Filters, bp.Mesh, bp.Nearest, bp.TooManyPairsError, bp.overlaps:
        assert public.__name__ in inspect.getsource(public)
    assert all(map(typing.get_type_hints, [bp.Filters, bp.Mesh, bp.Neighbors, bp.World.raycast, bp.neighbors]))
    assert list(inspect.signature(bp.World.update).parameters) == ["self"]


def test_a_vendored_copy_stands_alone(tmp_path: Path) -> None:
    shutil.copytree(Path(bp.__file__).parent, tmp_path / "host" / "inner")
    program = """if True:
        import sys
        from host import inner
        assert inner.overlaps([[0, 0, 1, 1]] * 2, filters=inner.Filters()).tolist() == [[0, 1]]
        assert not {"broadphase", "ase", "matscipy"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-W", "error", "-c", program], cwd=tmp_path, check=True)


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_sample_of_the_manual(sample: str) -> None:
    if "import shapely" in sample:
        pytest.importorskip("shapely")
    assert "assert " in sample
    exec(sample, {})
