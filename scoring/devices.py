"""Where scores are worked out: on the CPU, until a program asks for something else."""

_current = _description = "cpu"


def use(name: str = "auto") -> None:
    """Score on a torch device from now on. "auto" is CUDA if it is there, and otherwise the CPU."""
    import torch

    global _current, _description
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        device = torch.zeros(1, device=name).device
    except (AssertionError, RuntimeError):
        raise ValueError(f"torch finds no {name} device here") from None
    _current = name
    _description = (
        f"{device} ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else name
    )


def current() -> str:
    return _current


def description() -> str:
    """Such as "cpu" or "cuda:0 (NVIDIA L4)"."""
    return _description
