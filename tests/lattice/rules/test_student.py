from dataclasses import replace

import numpy as np
import pytest

import music
from lattice.rules import (
    Counts,
    Settings,
    Student,
    bend_shares,
    chorale,
    learn_trace,
    parse,
    slice_song,
)
from music import QUARTER, Song
from tests.lattice.rules.pieces import in_c, line, noise


@pytest.fixture(params=["chord_trace", "sequence_trace"])
def trace(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def student(training, trace):
    return Student.of(training, trace)


def walk(steps, name):
    """A melody that takes these steps, and keeps within two octaves."""
    moves = np.random.default_rng(0).choice(steps, 3000)
    return in_c(Song((line((60 + moves.cumsum() % 24).tolist()),)), name=name)


@pytest.mark.parametrize("n", [1, 2])
@pytest.mark.parametrize("voices", ["S", "SB", "SAB"])
def test_it_writes_a_part_for_each_voice_from_any_prefix(bach, voices, n):
    style = bach.only(range(12)).thinned(voices)
    trace = learn_trace(style, Settings(n=n, rules=3, cues=False))
    for upto in range(len(trace.rules) + 1):
        song = Student.of(style, trace, upto).write(bars=2)
        assert [part.notes.duration.sum() for part in song.parts] == [8 * QUARTER] * len(voices)


def test_more_rules_make_it_write_more_like_bach(training, trace, student):
    passages = (in_c(Student.of(training, trace, upto).write()) for upto in (0, 3, None))
    unruly, early, late = map(student.bits, passages)
    assert unruly > early > late


def test_its_voices_keep_in_order_and_come_home(student):
    chords = in_c(student.write()).pitch
    assert (np.diff(chords) <= 0).all(axis=1).mean() > 0.85
    assert chords[-1, -1] % 12 == 0
    assert set(chords[-1] % 12) <= {0, 4, 7}


def test_a_seed_decides_the_passage(student):
    assert student.write(seed=1) == student.write(seed=1) != student.write(seed=2)


def test_a_passage_survives_notation(student):
    song = student.write(bars=4)
    read = music.read_bytes(music.encode(song, "musicxml"))
    assert np.array_equal(in_c(read).pitch, in_c(song).pitch)


def test_its_surprise_at_the_collection_is_what_the_trace_says(training, trace):
    for upto in (2, 8):
        bits = Student.of(training, trace, upto).bits(training)
        assert bits == pytest.approx(trace.rules[upto - 1].bits, abs=0.03)


def test_a_planted_wrong_note_is_the_most_surprising(held_out, student):
    piece = held_out.only([0])
    pitch = piece.pitch.copy()
    pitch[10, 2] -= 11
    added = student.surprise(replace(piece, pitch=pitch)) - student.surprise(piece)
    assert np.unravel_index(added[:11].argmax(), (11, 4)) == (10, 2)
    assert added[10, 2] > 5


def test_its_chances_are_a_distribution_that_matches_its_surprise(held_out, student):
    piece = held_out.only([0])
    chances = student.chances(piece, "A")
    assert chances.sum(axis=1) == pytest.approx(1)
    written = chances[np.arange(len(piece)), piece.pitch[:, 1]]
    assert -np.log2(written) == pytest.approx(student.surprise(piece)[:, 1])


def test_it_rewrites_only_the_free_notes(held_out, student):
    piece = held_out.only([0])
    free = np.zeros(piece.pitch.shape, dtype=bool)
    free[4:20, 1:3] = True
    changed = student.complete(piece, free) != piece.pitch
    assert changed.any()
    assert not changed[~free].any()


def test_it_harmonises_a_line_in_that_lines_key(student):
    tune = chorale("bwv269").only(0)  # in G major
    setting = student.harmonise(tune)
    assert setting.parts[0].notes == tune.parts[0].notes
    assert np.isin(setting.pitched.pitch % 12, [7, 9, 11, 0, 2, 4, 6]).mean() > 0.9
    assert (np.diff(slice_song(setting).pitch) <= 0).all(axis=1).mean() > 0.85


@pytest.mark.parametrize("id", ["S", "S_given_mode"])
def test_it_follows_the_bent_histogram_that_a_page_would_show(duets, id):
    major = duets.only([at for at, piece in enumerate(duets.pieces) if piece.mode == "major"])
    cells = Counts.of(major, parse(id)).cells
    shown = bend_shares(cells.counts / len(major), cells.codes, id, 0.8, seed=3)
    followed = Student.taught([(major, id)], 0.8, seed=3).chances(major, "S")[0]
    assert abs(shown - cells.counts / len(major)).sum() > 0.3
    assert abs(shown - followed[list(map(int, cells.keys()))]).sum() < 0.08


def test_rules_give_way_only_when_bent(training, trace, student):
    bent = Student.of(training, replace(trace, settings=replace(trace.settings, deviation=0.6)))
    distances = [relaxed.distance for relaxed in bent.relaxed]
    assert student.relaxed == ()
    assert distances
    assert distances == sorted(distances, reverse=True)


def test_a_hand_picked_join_is_kept(duets):
    student = Student.taught([(duets, "S.mod12~SB.diff.mod12")])
    alone = Student.taught([(duets, "S.mod12"), (duets, "SB.diff.mod12")])
    assert student.bits(duets) < alone.bits(duets) - 0.3


def test_rules_from_two_collections_both_hold_where_they_can():
    high, low = noise(400, (72, 48), name="high"), noise(400, (60, 36), name="low")
    student = Student.taught([(high, "S"), (low, "B")])
    soprano, bass = in_c(student.write()).pitch[1:-1].T
    assert student.relaxed == ()
    assert soprano.min() >= 72
    assert bass.max() < 48


@pytest.mark.parametrize("backwards", [False, True])
def test_contradictory_rules_meet_halfway_and_say_so(backwards):
    rising, falling = walk([1, 1, 1, 1, -1], "rising"), walk([-1, -1, -1, -1, 1], "falling")
    rules = [(rising, "S.semitones"), (falling, "S.semitones")]
    relaxed = Student.taught(rules[::-1] if backwards else rules).relaxed
    assert {each.collection for each in relaxed} == {"rising", "falling"}
    for each in relaxed:
        assert each.cell in ("1", "-1")
        assert each.got == pytest.approx(0.48, abs=0.08)
        assert each.distance == pytest.approx(0.3, abs=0.08)


def test_contradictory_ranges_meet_where_they_overlap():
    high, low = noise(2000, (66,), name="high"), noise(2000, (60,), name="low")
    student = Student.taught([(high, "S"), (low, "S")])
    assert student.chances(high, "S")[0, 66:72].sum() > 0.9
    assert [each.distance for each in student.relaxed] == pytest.approx([0.5, 0.5], abs=0.08)


@pytest.mark.parametrize(
    ("id", "cause"),
    [
        ("A", "needs the voices A"),
        ("beat", "nothing about the notes"),
        ("SB_given_SB.back1~SB.back2", "too many"),
    ],
)
def test_a_rule_that_it_cannot_follow_is_explained(duets, id, cause):
    with pytest.raises(ValueError, match=cause):
        Student.taught([(duets, id)])


def test_collections_with_different_voices_are_not_mixed(duets):
    with pytest.raises(ValueError, match="same voices"):
        Student.taught([(duets, "S"), (duets.thinned("S"), "S")])


def test_a_trace_is_not_applied_to_other_music(held_out, chord_trace):
    with pytest.raises(ValueError, match="another collection"):
        Student.of(held_out, chord_trace)
