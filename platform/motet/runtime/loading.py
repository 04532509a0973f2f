"""Starting quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """For imports. What they make lasts, so searching it for garbage is time wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
