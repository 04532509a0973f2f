"""A plain count of consonant intervals. It is not learned, so it holds in styles never heard."""

import torch
from torch import Tensor

from scoring.model.batch import Batch
from scoring.model.features import HEARD_WITH
from scoring.stream import CONSONANT

EVEN = 0.75  # about halfway between the shares in real pairs and in mismatched ones


def intervals(views: Tensor, played: Tensor) -> Tensor:
    """How much of the other side is consonant with each note, and how much sounds: (notes, 2)."""
    heard = views[HEARD_WITH, :, :12].square()  # a view holds the roots of shares
    sweet = heard * torch.as_tensor(CONSONANT, device=heard.device)[played]
    return torch.stack([sweet.sum(dim=1), heard.sum(dim=1)], dim=1)


def sweetness(counts: Tensor, batch: Batch) -> Tensor:
    """Each beat's share of consonance, less `EVEN`. A slight overlap counts less."""
    sweet, heard = batch.by_beat(counts).sum(dim=1).unbind(dim=-1)
    return (sweet - EVEN * heard) / heard.clamp(min=1) * batch.meeting
