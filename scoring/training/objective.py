"""What a training step asks of each network, on a fresh batch."""

import torch
from torch import Tensor
from torch.nn.functional import softplus

from music.time import Ints
from scoring.model.network import Network
from scoring.reasons import objection
from scoring.stream import Pair, Stream
from scoring.training import decoys
from scoring.training.passages import Passage, Sampler

TRUE_PAIRS = 12  # in one of the predictor's steps
CONTESTS = 6  # in one of the critic's
RIVALS = 3
SHARPNESS = 0.35


def surprise(network: Network, sampler: Sampler) -> Tensor:
    """The predictor's loss: the bits that a note of a true pair costs, alone and helped."""
    passages = [sampler.passage() for _ in range(TRUE_PAIRS)]
    return network.costs([(passage.lead, passage.answer) for passage in passages]).mean()


def confusion(network: Network, sampler: Sampler) -> Tensor:
    """The critic's loss: for not picking the true answer, and for not knowing the hollow one."""
    output = network([pair for _ in range(CONTESTS) for pair in _contest(sampler)])
    fit, hollow, meeting = (
        values.view(CONTESTS, RIVALS + 2, -1)
        for values in (output.fit, output.hollow, output.meeting)
    )
    beats = meeting.sum(dim=2)
    # Evidence grows with length, but slower than the number of beats, since music repeats.
    odds = SHARPNESS * fit[:, :-1].sum(dim=2) / beats[:, :1].sqrt()
    ranking = -odds.log_softmax(dim=1)[:, 0].mean()
    sign = softplus(-odds[:, 0]).mean() + softplus(odds[:, 1:]).mean()  # puts zero between them

    mistaken = softplus(torch.cat([hollow[:, :-1], -hollow[:, -1:]], dim=1))
    by_pair = (mistaken * meeting).sum(dim=2) / beats
    loss: Tensor = ranking + sign / 4 + by_pair.sum(dim=1).mean()
    return loss


def _contest(sampler: Sampler) -> list[Pair]:
    """A lead with its true answer, then with rivals that do not fit, then with a hollow answer."""
    rng, passage = sampler.rng, sampler.passage()
    found = [sampler.other_piece(passage), sampler.same_piece(passage)]
    if rng.random() < 0.7:
        found.append(
            sampler.same_piece(passage) if rng.random() < 0.5 else sampler.other_piece(passage)
        )
    rivals = [stream for notes in found if (stream := _judged(passage, notes))]
    while len(rivals) < RIVALS:
        if stream := _judged(passage, decoys.spoiled(passage, rng)):
            rivals.append(stream)
    while not (hollow := _judged(passage, decoys.hollow(passage, rivals[0].notes, rng))):
        continue
    return [(passage.lead, answer) for answer in (passage.answer, *rivals, hollow)]


def _judged(passage: Passage, notes: Ints | None) -> Stream | None:
    """Some notes as an answer to the passage's lead, if the pair would be judged."""
    if notes is None or objection(passage.lead, stream := Stream(notes, passage.lead.lines)):
        return None
    return stream
