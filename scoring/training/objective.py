"""What one training step asks of the two networks."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from scoring.features import describe
from scoring.network import Network
from scoring.reasons import FEWEST_NOTES, together
from scoring.stream import Stream
from scoring.training.decoys import DECOYS
from scoring.training.passages import Sampler

PASSAGES = 8  # true pairs in a step
RIVALS = 3  # false answers to each
PREDICTED_NOTES = 384  # the predictor costs twelve times as much a note, so it gets a sample
SHARPNESS = 2.0


def losses(network: Network, sampler: Sampler) -> tuple[Tensor, Tensor]:
    """On a fresh batch: the predictor's bits a note, and the judge's contrastive loss."""
    pairs = [pair for _ in range(PASSAGES) for pair in _contest(sampler)]
    sides = [(x, describe(x, y)) for a, b in pairs for x, y in ((a, b), (b, a))]

    true = [notes for i, (_, notes) in enumerate(sides) if i // 2 % (1 + RIVALS) == 0]
    sample = sampler.rng.permutation(np.concatenate(true))[:PREDICTED_NOTES]
    bits = network.costs(sample).mean()

    beats = max(stream.beats for stream, _ in sides)
    verdicts = network.verdicts(sides, beats)
    meeting = verdicts.new_tensor(np.array([together(a, b, beats) for a, b in pairs]))
    sounding = verdicts.new_tensor([(a.playing(beats) | b.playing(beats)).sum() for a, b in pairs])
    # Evidence grows with length, but slower than the number of beats, since music repeats.
    odds = (SHARPNESS * (verdicts * meeting).sum(dim=1) / sounding.sqrt()).view(PASSAGES, -1)
    ranking = -odds.log_softmax(dim=1)[:, 0].mean()
    sign = softplus(-odds[:, 0]).mean() + softplus(odds[:, 1:]).mean()  # puts zero between them
    return bits, ranking + torch.mul(sign, 0.5)


def _contest(sampler: Sampler) -> list[tuple[Stream, Stream]]:
    """A lead with its true answer, two real answers from elsewhere, and a decoy."""
    rng = sampler.rng
    passage = sampler.passage()
    found = [sampler.same_piece(passage), sampler.other_piece(passage)]
    rivals = [notes for notes in found if notes is not None]
    while len(rivals) < RIVALS:
        stranger = rivals[0] if rivals else passage.answer.notes[:0]
        decoy = DECOYS[rng.integers(len(DECOYS))](passage, stranger, rng)
        if len(decoy) >= FEWEST_NOTES:
            rivals.append(decoy)
    answers = [passage.answer, *(Stream(notes, passage.lead.lines) for notes in rivals)]
    return [(passage.lead, answer) for answer in answers]
