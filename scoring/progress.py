"""A progress bar. Its library loads only when one is made, so that training runs without it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

Item = TypeVar("Item")


def progress_bar(items: Iterable[Item], title: str, shown: bool, **options: Any) -> "tqdm[Item]":
    from tqdm import tqdm

    return tqdm(items, title, disable=not shown, **options)
