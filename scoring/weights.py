"""Finding a weights file and reading what it says about itself, without torch.

The file is safetensors. Its metadata holds one JSON object, with the networks' `settings`, the
`reference` scores of held-out pairs and the `provenance` of the training run.
"""

import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

Weights = Path | str | None

SHIPPED = Path(__file__).with_name("flow.safetensors")
KEY = "motet-flow-2"  # a new number whenever the features or the networks change


def locate(weights: Weights = None) -> Path:
    """The file asked for, or else the one that MOTET_WEIGHTS names, or else the shipped one."""
    path = Path(weights or os.environ.get("MOTET_WEIGHTS") or SHIPPED)
    if not path.is_file():
        raise ValueError(f"there is no weights file at {path}")
    return path


def about(weights: Weights = None) -> dict[str, Any]:
    """The settings, reference scores and provenance stored with some weights."""
    path = locate(weights)
    return _about(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _about(path: Path, _modified: int) -> dict[str, Any]:
    try:
        with safe_open(path, framework="numpy") as file:
            return dict(json.loads((file.metadata() or {})[KEY]))
    except (SafetensorError, KeyError, json.JSONDecodeError) as error:
        raise ValueError(f"{path} does not hold flow weights for this version of Motet") from error
