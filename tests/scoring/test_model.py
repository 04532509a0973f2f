"""The bits are only honest if the predictor cannot see the note that it predicts."""

import numpy as np
import pytest
import torch

from scoring.model.network import Network
from scoring.stream import Stream
from scoring.weights import SHIPPED


@pytest.mark.parametrize("side", [0, 1])
def test_the_chances_given_to_a_notes_twelve_possible_pitches_add_up_to_one(pair, side):
    own, other = Stream.of(pair[side]), Stream.of(pair[1 - side])
    # The top note of its onset, so that raising it leaves the order of the notes alone.
    place = own.events[:, 0].searchsorted(own.events[31, 0], side="right") - 1
    network, chances = Network.load(SHIPPED), []
    for step in range(12):
        notes = own.events.copy()
        notes[place, 2] += step
        variant = Stream(notes, own.lines)
        assert len(variant.events) == len(notes)
        with torch.no_grad():
            chances.append(2 ** -network.costs([(variant, other)])[:, place].numpy())
    assert np.sum(chances, axis=0) == pytest.approx([1, 1], abs=1e-4)


def test_the_guess_without_the_other_part_does_not_hear_it(pair):
    tune, backing = map(Stream.of, pair)
    elsewhere = Stream(backing.notes[::2] + np.array([5, 0, 1]), backing.lines)
    with torch.no_grad():
        true, false = (
            Network.load(SHIPPED).costs([(tune, other)])[:, : len(tune.events)].numpy()
            for other in (backing, elsewhere)
        )
    assert true[0] == pytest.approx(false[0], abs=1e-4)
    assert true[1].mean() < false[1].mean()
