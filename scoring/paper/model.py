"""The transformer and its listener, and the safetensors file that holds them."""

import json
import os
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import nn

from scoring import devices
from scoring.paper.listener import Listener
from scoring.paper.transformer import Settings, Transformer

SHIPPED = Path(__file__).with_name("paper.safetensors")
KEY = "motet-paper-1"  # a new number whenever the events or the networks change


class Model(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.transformer = Transformer(settings)
        self.listener = Listener(settings.width)

    def save(self, path: Path, provenance: dict[str, object]) -> None:
        about = {"settings": asdict(self.transformer.settings), "provenance": provenance}
        path.write_bytes(safetensors.torch.save(self.state_dict(), {KEY: json.dumps(about)}))


def load(weights: Path | str | None = None) -> Model:
    """The model asked for, or else the one MOTET_PAPER_WEIGHTS names, or else the shipped one."""
    path = Path(weights or os.environ.get("MOTET_PAPER_WEIGHTS") or SHIPPED)
    if not path.is_file():
        raise ValueError(f"there is no weights file at {path}")
    return _load(path, path.stat().st_mtime_ns, devices.current())


@lru_cache(maxsize=2)
def _load(path: Path, _modified: int, device: str) -> Model:
    try:
        with safe_open(path, framework="pt") as file:
            settings = Settings(**json.loads((file.metadata() or {})[KEY])["settings"])
        with torch.random.fork_rng(devices=[]):  # leaves the caller's random numbers alone
            model = Model(settings)
        model.load_state_dict(safetensors.torch.load(path.read_bytes()))
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise ValueError(f"{path} does not hold weights for the paper's estimator") from error
    return model.eval().to(device)
