import random
from functools import cache

import pytest

import scoring
from composer import (
    KINDS,
    Arrangement,
    Change,
    EditError,
    Library,
    Source,
    edited,
    lead_flow,
    mixed,
    placing,
    render,
    render_section,
    shelving,
    swung,
)
from composer.anchoring import anchoring
from composer.rendering import lead_flows
from composer.transposing import following
from lattice.fragments import decompose
from music import QUARTER, Key
from music.ranges import playable
from music.starters import STARTERS
from tests.support.songs import notes_of, waltz

SONGS = {"waltz": waltz} | {slug: starter.load for slug, starter in STARTERS.items()}
LIBRARY = Library(cache(lambda source: decompose(SONGS[source.song](), bars=source.bars)))
TUNE = ("melody", "rhythm")


def taking(song, kinds, bars=None):
    return {kind: {"song": song, "bars": bars} for kind in kinds}


def written(role, notes, name="Mine"):
    return {"name": name, "role": role, "notes": {f"n{i}": note for i, note in enumerate(notes)}}


def arranged(*sections, **settings):
    numbered = {f"s{n}": {"name": f"S{n}", "position": n} | s for n, s in enumerate(sections)}
    shelf = {source["song"]: 0 for s in sections for source in s.get("slots", {}).values()}
    return Arrangement(shelf=shelf, sections=numbered, **settings)


def rendered(*sections, **settings):
    return render(arranged(*sections, **settings), LIBRARY)


def track(made, name):
    """As (onset, duration, pitch, velocity), in quarter notes."""
    (notes,) = (part.notes for part in made.song.parts if part.name == name)
    columns = notes.onset / QUARTER, notes.duration / QUARTER, notes.pitch, notes.velocity
    return list(zip(*(column.tolist() for column in columns), strict=True))


def symbols(made):
    return [chord.symbol(made.key) for chord in made.song.chords]


def test_all_of_one_songs_fragments_make_that_song():
    assert notes_of(rendered({"slots": taking("waltz", KINDS)}).song) == notes_of(waltz())


def test_a_slot_takes_only_its_bars():
    made = rendered({"slots": taking("waltz", KINDS, (3, 4))})
    assert notes_of(made.song) == notes_of(waltz().excerpt(3, 4))


def test_an_empty_section_is_four_silent_bars_that_cannot_be_judged():
    made = rendered({})
    assert (made.song.parts, len(made.song.bars)) == ((), 4)
    assert lead_flow(made).total == scoring.FLOOR


def test_sections_follow_their_positions_and_repeat_in_their_own_metres():
    made = rendered(
        {"position": 5, "bars": 2, "metre": (6, 8), "lyrics": {"2": "la"}, "repeats": 2},
        {"slots": taking("night-bus", ["drums"], (1, 4))},
    )
    assert [(span.section, span.first_bar) for span in made.spans] == [
        ("s1", 1),
        ("s0", 5),
        ("s0", 7),
    ]
    assert [str(bar.metre) for bar in made.song.bars] == ["4/4"] * 4 + ["6/8"] * 4
    assert [text.start / QUARTER for text in made.song.texts if text.words == "la"] == [19, 25]
    assert made.roles == ("drums",)


def test_a_pickup_leads_in_from_the_section_before():
    tune = {"slots": taking("happy-birthday", TUNE)}
    alone, later = rendered(tune), rendered({"bars": 2, "metre": (3, 4)}, tune)
    assert [(n[0] + 3, n[2]) for n in track(alone, "Melody")] == [
        (n[0], n[2]) for n in track(later, "Melody")
    ]


def test_a_pickup_that_finds_the_tune_busy_is_left_out_and_reported():
    busy = {
        "metre": (3, 4),
        "bars": 1,
        "parts": {"x": written("lead", [(2.75, 0.25, 60, 90)], "Melody")},
    }
    made = rendered(busy, {"slots": taking("happy-birthday", TUNE)})
    assert [note[0] for note in track(made, "Melody")[:2]] == [2.75, 3]
    assert [(each.bar, "pickup" in each.text) for each in made.concessions] == [(1, True)]


@pytest.mark.parametrize("role", ["lead", "bass", "texture", "drums"])
def test_what_is_written_is_played_exactly_whatever_else_is_chosen(role):
    rng = random.Random(role)
    notes = sorted(
        (onset / 480, rng.randint(1, 480) / 480, rng.randint(21, 108), rng.randint(1, 127))
        for onset in rng.sample(range(15 * 480), 30)
    )
    section = {"bars": 4, "metre": (4, 4), "parts": {"x": written(role, notes)}}
    section["slots"] = taking("night-bus", ["texture", "dynamics", "form"], (1, 8))
    settings = {
        "key": {"tonic": 3, "mode": "major"},
        "mixer": {name: {"program": 73} for name in ("Mine", "Mine #0")},
    }
    assert track(rendered(section, **settings), "Mine") == notes


def test_a_backing_follows_a_written_tune_and_does_not_double_it():
    tune = [
        (4 * bar + i, 1, p, 90)
        for bar, ps in enumerate([(60, 64, 67, 72), (71, 67, 62, 67)])
        for i, p in enumerate(ps)
    ]
    section = {
        "bars": 2,
        "parts": {"x": written("lead", tune)},
        "slots": taking("k545", ["texture"], (1, 2)),
    }
    made = rendered(section)
    assert made.roles == ("lead", "texture")
    assert [symbol[0] for symbol in symbols(made)] == ["C", "G"]


def test_a_written_bass_replaces_the_one_that_would_be_made_up():
    chords = {"chords": {"1": "I"}}
    own = rendered(chords | {"parts": {"x": written("bass", [(0, 1, 36, 90)])}})
    for made, name in ((rendered(chords), "Bass"), (own, "Mine")):
        roles = zip(made.song.parts, made.roles, strict=True)
        assert [part.name for part, role in roles if role == "bass"] == [name]


def test_typed_chords_are_played_as_they_are_and_bend_the_tune_only_if_asked():
    slots = taking("twinkle", [*TUNE, "harmony"], (1, 4)) | taking("night-bus", ["form"])
    section = {"bars": 4, "slots": slots, "chords": {"1": "vi", "2": "F", "3": "bVI", "4": "E7"}}
    made = rendered(section, key={"tonic": 0, "mode": "major"})
    assert symbols(made) == ["Am", "F", "A♭", "E7"]
    assert {each.kind for each in made.concessions} == {"form"}
    bent = rendered(section | {"priority": ["harmony"]}, key={"tonic": 0, "mode": "major"})
    assert symbols(bent) == symbols(made)
    assert {each.kind for each in bent.concessions} == {"form", "melody"}


def test_a_minor_section_stays_minor_until_the_songs_mode_is_changed():
    sections = {"slots": taking("twinkle", TUNE)}, {"slots": taking("greensleeves", TUNE)}
    for mode, keys in (("major", ["D major", "B minor"]), ("minor", ["D minor", "D minor"])):
        made = rendered(*sections, key={"tonic": 2, "mode": mode}, one_mode=mode == "minor")
        assert [str(span.passage.key) for span in made.spans] == keys


def test_a_new_instrument_takes_its_part_into_its_range():
    made = rendered({"slots": taking("twinkle", TUNE)}, mixer={"Melody": {"program": 32}})
    low, high = playable(32)
    assert made.song.parts[0].program == 32
    assert all(low <= note[2] <= high for note in track(made, "Melody"))


def test_the_mixer_mutes_and_scales():
    parts = {name: written("texture", [(0, 1, 60, 80)], name) for name in "AB"}
    song = arranged({"parts": parts}, mixer={"A #0": {"muted": True}, "B #0": {"volume": 50}})
    heard = mixed(render(song, LIBRARY), song)
    assert [(part.name, part.notes.velocity.tolist()) for part in heard.song.parts] == [("B", [40])]


@pytest.mark.parametrize(("metre", "second"), [((4, 4), 2 / 3), ((6, 8), 1 / 2)])
def test_swing_delays_straight_eighths_only(metre, second):
    notes = [(0, 0.5, 60, 80), (0.5, 0.5, 60, 80), (4 / 3, 1 / 3, 60, 80)]
    song = rendered({"metre": metre, "parts": {"x": written("lead", notes)}}).song
    assert (swung(song, 100).pitched.onset / QUARTER).tolist() == pytest.approx([0, second, 4 / 3])


def test_an_edit_recomposes_only_its_own_section():
    sections = [{"slots": taking(slug, TUNE)} for slug in ("twinkle", "greensleeves")]
    before = rendered(*sections)
    after = rendered(sections[0], sections[1] | {"bars": 4}, tempo=77, swing=20)
    same = [
        a.passage.song.parts[0] is b.passage.song.parts[0]
        for a, b in zip(before.spans, after.spans, strict=True)
    ]
    assert same == [True, False]
    assert [tempo.qpm for tempo in after.song.tempos] == [77]


def test_a_song_that_is_too_long_is_refused():
    with pytest.raises(EditError, match="1344 bars"):
        rendered({"slots": taking("maple-leaf-rag", ["melody"]), "repeats": 16})


def test_flow_is_between_the_tune_and_the_rest_or_says_what_to_add():
    made = rendered({"slots": taking("waltz", KINDS)})
    assert lead_flow(made) == scoring.flow(made.song.only(0), made.song.only(1))
    assert "Add a melody" in lead_flow(rendered({"chords": {"1": "C"}})).reason
    assert "Add chords" in lead_flow(rendered({"slots": taking("waltz", TUNE)})).reason


def test_songs_that_are_scored_together_each_get_their_own_flow():
    songs = [rendered({"slots": taking("waltz", KINDS, (1, last))}) for last in (5, 7, 6)]
    lead_flow(songs[1])  # so that one is already known
    *found, silent = lead_flows([*songs, rendered({})])
    alone = [scoring.flow(made.song.only(0), made.song.only(1)).total for made in songs]
    assert [flow.total for flow in found] == pytest.approx(alone, abs=1e-5)
    assert silent.reason


def test_written_music_follows_a_new_key_and_mode_but_drums_do_not():
    scale = [(i, 1, pitch, 80) for i, pitch in enumerate([60, 62, 64, 65, 67, 69, 71, 66])]
    parts = {"x": written("lead", scale), "y": written("drums", scale, "Kit")}
    section = {"parts": parts, "chords": {"1": "C Am", "2": "IV V7"}}
    before = arranged(section)

    def moved(tonic, mode):
        after = arranged(section, key={"tonic": tonic, "mode": mode}, one_mode=True)
        return edited(after, *following(before, after, LIBRARY))

    assert moved(2, "major").sections["s0"].chords == {"1": "D Bm", "2": "IV V7"}
    made = render(moved(9, "minor"), LIBRARY)
    assert (made.key, symbols(made)[:4]) == (Key(0, "minor"), ["Am", "F", "Dm", "E7"])
    assert [note[2] for note in track(made, "Mine")] == [57, 59, 60, 62, 64, 65, 67, 63]
    assert track(made, "Kit") == scale


def test_any_arrangement_of_the_starters_has_its_bars_where_its_spans_say():
    rng = random.Random(3)
    for _ in range(40):
        sections = []
        for _ in range(rng.randint(1, 3)):
            slots = {}
            for kind in rng.sample(KINDS, rng.randint(0, 5)):
                slots |= taking(rng.choice(list(STARTERS)), [kind], (1, rng.randint(1, 4)))
            extras = {
                "bars": rng.randint(1, 6),
                "metre": rng.choice([(3, 4), (7, 8)]),
                "repeats": 2,
                "chords": {"2": "ii V"},
                "parts": {
                    "x": written(rng.choice(["lead", "bass"]), [(1, 9, 60, 80), (2, 1, 62, 9)])
                },
            }
            sections.append({"slots": slots} | dict(rng.sample(list(extras.items()), 2)))
        made = rendered(*sections)
        bars = {bar.number: bar for bar in made.song.bars}
        assert max(bars) == made.bars
        for span in made.spans:
            last = span.first_bar + span.passage.bars - 1
            assert (bars[span.first_bar].start, bars[last].end) == (span.start, span.end)
        assert len({part.name for part in made.song.parts}) == len(made.song.parts)


@pytest.mark.parametrize(
    ("typed", "tonic", "mode", "expected"),
    [
        ("Cadd9 G13 C7sus4/G", 2, "major", "Dadd9 A13 D7sus4/A"),
        ("Bb, F#m7b5 % bVII", 5, "major", "E♭ Bm7b5 % bVII"),
        ("Cmaj7 Am7 Fmaj7 G9", 0, "minor", "Cm7 A♭maj7 Fm7 G9"),
        ("ii viio C/E", 0, "minor", "Ddim B♭ Cm/E♭"),
    ],
)
def test_a_typed_chord_keeps_its_colour_in_a_new_key(typed, tonic, mode, expected):
    section, key = {"chords": {"1": typed}}, {"tonic": tonic, "mode": mode}
    before, after = arranged(section), arranged(section, key=key, one_mode=True)
    assert [change.to for change in following(before, after, LIBRARY)] == [expected]


def anchored(*sections):
    loose = arranged(*sections)
    return edited(loose, *anchoring(loose, LIBRARY))


def test_a_beat_leaves_a_later_tune_its_length_and_its_mode_but_not_its_metre():
    beat = {"x": written("drums", [(0, 1, 36, 90)]), "y": written("bass", [(0, 1, 36, 90)], "Low")}
    song = edited(
        anchored({"parts": beat}),
        shelving("greensleeves"),
        placing("s0", "melody", Source(song="greensleeves")),
    )
    made = render(song, LIBRARY)
    assert made.bars == SONGS["greensleeves"]().bars[-1].number
    assert (str(made.key), str(made.song.main_metre), song.tempo) == ("A minor", "4/4", 120)


def test_written_music_keeps_its_key_however_the_other_sections_change():
    chorus = {"slots": taking("night-bus", ["harmony"], (1, 4)), "chords": {"1": "i"}}
    song = anchored({"slots": taking("ode-to-joy", TUNE)}, chorus)
    others = [
        [Change(at=("sections", "s1", "position"), to=-1)],
        [Change(at=("sections", "s0"))],
        [placing("s1", "harmony", Source(song="ode-to-joy"))],
    ]
    for changes in [[], *others]:
        passage = render_section(edited(song, *changes), "s1", LIBRARY)
        assert (str(passage.key), symbols(passage)[0]) == ("B minor", "Bm")


def test_numerals_over_a_minor_songs_texture_are_in_the_key_of_the_song():
    chorus = {"slots": taking("night-bus", ["texture"], (1, 2)), "chords": {"1": "vi", "2": "IV"}}
    song = anchored({"slots": taking("twinkle", TUNE)}, chorus)
    assert symbols(render_section(song, "s1", LIBRARY)) == ["Am", "F"]


def test_notes_beyond_the_end_of_a_section_are_reported():
    made = rendered({"bars": 1, "parts": {"x": written("bass", [(0, 1, 36, 90), (4, 1, 36, 90)])}})
    assert [(each.bar, each.kind) for each in made.concessions] == [(1, "bass")]


def test_a_track_keeps_its_settings_when_sections_are_reordered():
    one, other = (
        {"parts": {"x": written("bass", [(0, 1, 36, 90)]) | {"program": n}}} for n in (33, 38)
    )
    for sections in ((one, other), (other, one)):
        song = arranged(*sections, mixer={"Mine #38": {"muted": True}})
        assert [part.program for part in mixed(render(song, LIBRARY), song).song.parts] == [33]
