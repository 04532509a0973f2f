from dataclasses import astuple, replace

import numpy as np
import pytest
import torch

from music import QUARTER, Notes, Part, Song
from scoring import paper
from scoring.paper import model
from scoring.paper.events import encode, played
from scoring.paper.questions import ask
from tests.support.songs import waltz

TUNE, BACKING = waltz().only(0), waltz().only(1)


def song(onsets, durations, pitches):
    half = QUARTER // 2
    return Song((Part("", Notes(np.array(onsets) * half, np.array(durations) * half, pitches)),))


def random_line(rng, lengths=None):
    lengths = rng.choice([1, 1, 2, 2, 3, 4], 60) if lengths is None else lengths
    return song(lengths.cumsum() - lengths, lengths, rng.integers(48, 80, len(lengths)))


def test_the_wrong_key_loses_the_flow_in_pitch():
    wrong = Song((Part("", BACKING.pitched.transposed(1)),))
    assert paper.fields(TUNE, BACKING).pitch > 0.1
    assert paper.fields(TUNE, wrong).pitch < 0


def test_shared_attacks_on_random_pitches_show_in_rhythm_and_not_in_pitch():
    rng = np.random.default_rng(0)
    onsets = rng.choice([1, 1, 2, 2, 3, 4], 60).cumsum()
    fields = paper.fields(*(song(onsets, 1, rng.integers(48, 80, 60)) for _ in range(2)))
    assert fields.rhythm > 0.05 > abs(fields.pitch)


def test_shared_lengths_on_random_pitches_show_in_duration_and_not_in_pitch():
    rng = np.random.default_rng(0)
    lengths = rng.choice([1, 1, 2, 2, 3, 4], 60)
    fields = paper.fields(random_line(rng, lengths), random_line(rng, lengths))
    assert fields.duration > 0.05 > abs(fields.pitch)


def test_independent_parts_save_about_nothing():
    rng = np.random.default_rng(1)
    savings = [astuple(paper.fields(random_line(rng), random_line(rng))) for _ in range(8)]
    assert np.mean(savings, axis=0) == pytest.approx([0, 0, 0], abs=0.05)


def test_neither_the_order_nor_the_instruments_matter():
    trumpet = Song((replace(TUNE.parts[0], program=56),))
    expected = astuple(paper.fields(TUNE, BACKING))
    assert astuple(paper.fields(BACKING, trumpet)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "other",
    [
        Song(),
        Song((replace(BACKING.parts[0], drums=True),)),
        BACKING.excerpt(1, 1),
        TUNE,
        song([0, 2, 4, 6, 10**9], 2, [60, 62, 64, 65, 67]),
    ],
    ids=["silence", "drums", "one bar", "a copy", "too long"],
)
def test_what_cannot_be_judged_has_no_fields(other):
    assert paper.fields(TUNE, other) is None


@pytest.mark.parametrize("follows", [False, True])
@torch.inference_mode()
def test_a_note_is_guessed_without_hearing_what_comes_later(follows):
    def costs(other):
        own, other = encode(played(TUNE.parts)), encode(played(other.parts))
        table = np.concatenate([own, other])
        notes, _ = ask(table, slice(0, len(own)), slice(len(own), len(table)), follows)
        events, network = torch.tensor(table), model.load()
        pitch, _ = network.listener.notes(events, network.transformer(events), torch.tensor(notes))
        return notes[:, 0] // 12, pitch.numpy()

    notes = BACKING.pitched
    altered = notes.replace(pitch=notes.pitch + (notes.onset >= 12 * QUARTER))
    (beats, before), (_, after) = costs(BACKING), costs(Song((Part("", altered),)))
    alone, together = abs(after - before) > 1e-4
    assert not alone.any()
    assert beats[together].min() == (12 if follows else 13)
