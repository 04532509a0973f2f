import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from benchmarks import gpu
from scoring import devices, measure
from tests.support.elsewhere import DEVICE, Elsewhere

# Runs the check as if nothing were installed but the three libraries and what they require.
BARE = """
import re, runpy, sys
from importlib import metadata

def required(name):
    yield name
    for line in metadata.requires(name) or ():
        if ";" not in line:
            yield from required(re.match(r"[\\w.-]+", line)[0])

def plain(name):
    return name.lower().replace("_", "-")

kept = {plain(each) for name in ("torch", "numpy", "safetensors") for each in required(name)}
for module, names in metadata.packages_distributions().items():
    ours = module in ("music", "scoring", "lattice", "benchmarks", "tests")
    if not ours and not kept & set(map(plain, names)):
        sys.modules[module] = None
assert sys.modules["scipy"] is sys.modules["tqdm"] is sys.modules["pydantic"] is None
runpy.run_module("benchmarks.gpu", run_name="__main__")
"""


def run_bare(*options):
    command = [sys.executable, "-c", BARE, *options]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


@pytest.fixture
def elsewhere(monkeypatch):
    monkeypatch.setattr(measure, "THREADS", 1)  # it holds only in this thread
    with Elsewhere() as mode:
        yield mode
    devices.use("cpu")


def test_the_second_device_refuses_what_a_gpu_would(elsewhere):
    there = torch.ones(3).to(DEVICE) * 2
    with pytest.raises(RuntimeError, match="both"):
        there + torch.ones(3)
    with pytest.raises(TypeError, match="NumPy"):
        np.asarray(there)
    assert np.asarray(there.cpu()).tolist() == [2, 2, 2]


@pytest.mark.parametrize("check", gpu.checks(3), ids=lambda check: check.name)
def test_no_tensor_is_left_on_the_wrong_device(check, request):
    here = check.work("cpu")
    mode = request.getfixturevalue("elsewhere")
    assert gpu.difference(here, check.work(DEVICE)) <= check.tolerance
    assert mode.calls > 50


@pytest.mark.parametrize("other", [[1.1, "a"], [1.0, "b"], [np.nan, "a"], [1.0], ["a", 1.0]])
def test_results_that_differ_are_told_apart(other):
    assert gpu.difference([1.0, "a"], other) > 0.05


def test_the_check_needs_only_torch_numpy_and_safetensors():
    done = run_bare("--device", DEVICE, "--size", "3")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "All agree." in done.stdout
    assert "That was no GPU" in done.stdout
    assert "times the CPU's" not in done.stdout


def test_without_the_device_the_check_says_so_and_claims_nothing(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["gpu", "--device", "cuda:99"])
    assert gpu.main() == 2
    said = capsys.readouterr()
    assert (said.out, "finds no cuda:99 device" in said.err) == ("", True)
