"""The pieces that the networks are built from."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

PITCHES = 128


class Lookup(nn.Module):
    """The sum of an embedding for each of several columns of whole numbers."""

    def __init__(self, sizes: Sequence[int], width: int) -> None:
        super().__init__()
        self.starts = [0, *accumulate(sizes)][:-1]
        self.table = nn.Parameter(torch.randn(sum(sizes), width) * 0.1)

    def forward(self, *columns: Tensor) -> Tensor:
        codes = torch.stack(columns, dim=1)
        codes = codes + codes.new_tensor(self.starts)
        return nn.functional.embedding_bag(codes, self.table, mode="sum")


class PitchHead(nn.Module):
    """Logits over pitches, with a term for the pitch class so that octaves learn together."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.pitch = nn.Linear(width, PITCHES)
        self.pitch_class = nn.Linear(width, 12)

    def forward(self, x: Tensor) -> Tensor:
        logits: Tensor = self.pitch(x) + over_octaves(self.pitch_class(x))
        return logits


def over_octaves(pitch_classes: Tensor) -> Tensor:
    """A value for each pitch, from one for each pitch class."""
    return torch.tile(pitch_classes, (11,))[..., :PITCHES]


class Block(nn.Module):
    """Attention over a sliding window, then a feed-forward layer."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Linear(width, width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 4 * width),
            nn.ReLU(inplace=True),
            nn.Linear(4 * width, width),
        )

    def forward(self, x: Tensor, turns: Tensor, visible: Tensor) -> Tensor:
        """`turns` rotate each event's queries and keys; `visible` is from `sliding_mask`."""
        spans, _, window, _ = visible.shape
        query, key, value = self.project(x).unflatten(1, (3, self.heads, -1)).unbind(1)
        query, key, value = (
            each.unflatten(0, (spans, window)).transpose(1, 2)  # (spans, heads, window, size)
            for each in (_rotate(query, turns), _rotate(key, turns), value)
        )
        heard = scaled_dot_product_attention(
            query, _after_previous(key, dim=2), _after_previous(value, dim=2), visible
        )
        x = x + self.merge(heard.transpose(1, 2).reshape(x.shape))
        return torch.add(x, self.feed(x))


def sliding_mask(stream: Tensor, window: int) -> Tensor:
    """Whom each event attends to: the last `window` events of its stream, itself included.

    Events are cut into spans of `window`, and a span is compared only with itself and the one
    before, which keeps the cost linear. The result is (spans, 1, window, 2 * window).
    """
    own = stream.view(-1, window)
    place = torch.arange(len(stream), device=stream.device).view(-1, window)
    back = place[:, :, None] - _after_previous(place, dim=1)[:, None]
    same = own[:, :, None] == _after_previous(own, dim=1)[:, None]
    visible = same & (back >= 0) & (back < window)
    visible[0, :, :window] = False  # nothing comes before the first span
    return visible[:, None]


def _after_previous(spans: Tensor, dim: int) -> Tensor:
    return torch.cat([spans.roll(1, dims=0), spans], dim=dim)


def _rotate(x: Tensor, turns: Tensor) -> Tensor:
    pairs = torch.view_as_complex(torch.unflatten(x.float(), -1, (-1, 2)))
    return torch.view_as_real(pairs * turns[:, None]).flatten(-2).to(x.dtype)
