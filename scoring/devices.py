"""Where scores are worked out: on the CPU, until a program asks for something else."""

_current = "cpu"


def current() -> str:
    return _current


def use(name: str = "auto") -> str:
    """Score on a torch device from now on, and say which. "auto" is CUDA if it is there."""
    import torch

    global _current
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if not name.startswith("cuda"):
        _current = name
        return name
    if not torch.cuda.is_available():
        raise ValueError("torch finds no CUDA device here")
    _current = name
    return f"{name} ({torch.cuda.get_device_name(name)})"
