"""A second device where there is none, to catch what would fail on a GPU.

Tensors on it are really on the CPU. As with CUDA, they may not meet tensors that were left behind,
except as an index or a single number, and NumPy cannot read them.
"""

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

DEVICE = "cpu:1"
INDEXING = ("__getitem__", "__setitem__")


class Elsewhere(TorchFunctionMode):
    """Within it, `DEVICE` is apart from the CPU. `calls` counts what has been done there."""

    calls = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        name = function.__name__
        if name in ("__get__", "__set__"):
            name += function.__self__.__name__
        tensors = [each for each in tree_leaves((args, kwargs)) if isinstance(each, Tensor)]
        away = any(map(_is_away, tensors))
        if name == "__get__device" and away:
            return torch.device(DEVICE)
        if name in ("to", "cpu"):
            return _moved(function, args, kwargs)
        if name == "__set__data":  # which is how a module moves
            args[0].away = _is_away(args[1])
            return function(*args, **kwargs)
        if away:
            self.calls += 1
            _check(name, args, tensors)
        result = function(*args, **kwargs)
        if kwargs.get("device") is not None:
            away = str(kwargs["device"]) == DEVICE
        for tensor in tree_leaves(result) if away else ():
            if isinstance(tensor, Tensor):
                tensor.away = True
        return result


def _is_away(tensor):
    return getattr(tensor, "away", False)


def _moved(function, args, kwargs):
    result, away = function(*args, **kwargs), _is_away(args[0]) and function.__name__ == "to"
    for target in (*args[1:], kwargs.get("device")):
        if isinstance(target, Tensor):
            away = _is_away(target)
        elif isinstance(target, str | torch.device):
            away = str(target) == DEVICE
    result = result.clone() if result is args[0] and away != _is_away(result) else result
    result.away = away
    return result


def _check(name, args, tensors):
    if name in ("numpy", "__array__"):
        raise TypeError(f"NumPy cannot read a tensor on {DEVICE}")
    if name in INDEXING and _is_away(args[0]):
        tensors = [each for each in args[2:] if isinstance(each, Tensor)]
    mixes = name in ("copy_", "_has_compatible_shallow_copy_type")
    if not mixes and any(each.dim() and not _is_away(each) for each in tensors):
        raise RuntimeError(f"{name} got tensors on both the CPU and {DEVICE}")
