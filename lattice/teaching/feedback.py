"""What a pupil is told about their writing."""

from collections.abc import Iterable, Mapping

import numpy as np

from lattice.maps import unpack
from lattice.names.reading import Reading
from lattice.names.words import listing, percent, sentences
from lattice.rules import Collection, parse
from lattice.rules.counting import key_of
from lattice.teaching.checks import ECHO, check_of, echo, tally
from lattice.teaching.chords import Chords
from lattice.teaching.fixes import Mender, change_in_words
from lattice.teaching.lesson import Marking, WritingTask
from lattice.teaching.phrases import BLANK, VOICE_NAMES, Phrase, Pitches, Place, Value
from lattice.teaching.textbook import CHECKS, Check

MOST_FIXES = 4  # for the first faults: mending those changes the rest


class Fix(Value):
    pitch: Pitches
    words: str


class Fault(Value):
    check: str
    name: str
    law: str
    error: bool  # or else it is advice
    chord: int
    notes: tuple[Place, ...]
    given: tuple[Place, ...]  # the notes that led to them
    text: str
    corpus: str  # how often the style does the same
    fix: Fix | None


class Feedback(Value):
    faults: tuple[Fault, ...]  # errors first
    blanks: int
    passed: bool  # it is complete, with no errors


def review(
    style: Collection,
    task: WritingTask,
    pitch: Pitches,
    marking: Mapping[str, Marking],
    fixes: int = MOST_FIXES,
) -> Feedback:
    """Check what has been written so far. Raises ValueError if it is no answer to the task."""
    phrase, free = task.written(pitch), task.mask
    checks = [echo(task.original) if id == ECHO else check_of(style, id) for id in marking]
    errors = [marking[check.id] == "error" for check in checks]
    chords = Chords.trying(phrase)
    found = [
        (not error, int(at), index, case.voices)
        for index, (check, error) in enumerate(zip(checks, errors, strict=True))
        for case in check.cases(chords)
        for at in np.flatnonzero(case.applies & case.breaks)
        # The pupil does not answer for the given notes.
        if free[max(at - check.looks_back, 0) : at + 1, case.voices].any()
    ]
    mender = Mender(style, task, phrase, checks, errors) if found and fixes else None
    faults: list[Fault] = []
    for advice, at, index, voices in sorted(found):
        check = checks[index]
        fixed = mender.fix(check, at) if mender and len(faults) < fixes else None
        text, corpus = _words(style, check, phrase, at, voices)
        faults.append(
            Fault(
                check=check.id,
                name=check.name,
                law=check.law,
                error=not advice,
                chord=at,
                notes=places([at], voices),
                given=places(range(at - check.looks_back, at), voices),
                text=text,
                corpus=corpus,
                fix=Fix(pitch=fixed.pitch, words=change_in_words(phrase, fixed)) if fixed else None,
            )
        )
    blanks = int((np.array(pitch) == BLANK).sum())
    passed = not blanks and not any(fault.error for fault in faults)
    return Feedback(faults=tuple(faults), blanks=blanks, passed=passed)


def places(chords: Iterable[int], voices: tuple[int, ...]) -> tuple[Place, ...]:
    return tuple((chord, voice) for chord in chords for voice in voices)


def fault_in_words(check: Check, phrase: Phrase, at: int, voices: tuple[int, ...]) -> str:
    """Of one of the textbook's rules."""
    who = listing(VOICE_NAMES[len(phrase.voices)][voice] for voice in voices)
    notes, was = (
        listing(phrase.note_name(phrase.pitch[chord][voice]) for voice in voices)
        for chord in (at, at - 1)
    )
    return sentences(check.fault.format(who=f"the {who}", notes=notes, was=was))


def how_often(style: Collection, id: str) -> str:
    return _counted(style, "the rule is broken", *tally(style, id), check_of(style, id).occasions)


def _words(
    style: Collection, check: Check, phrase: Phrase, at: int, voices: tuple[int, ...]
) -> tuple[str, str]:
    """What went wrong, and how often the style does the same."""
    if check.id == ECHO:
        return fault_in_words(check, phrase, at, voices), ""
    if check.id in CHECKS:
        return fault_in_words(check, phrase, at, voices), how_often(style, check.id)
    pattern, music = parse(check.id), phrase.collection()
    reading = Reading(style, pattern)
    cell, context = (
        tuple(unpack(int(term.codes(music)[at])) for term in side)
        for side in (pattern.target, pattern.given)
    )
    when = f"{reading.condition(context)}, " if context else ""
    here = reading.within(reading.context_at(key_of(context)) if context else None)
    counts = reading.histogram(here)
    usual = reading.sequel(context, reading.cells[int(counts.argmax())])
    hits = reading.count(context, cell)
    corpus = _counted(style, "that happens", hits, int(counts.sum()), "cases")
    return sentences(when + reading.sequel(context, cell)), f"{corpus} Most often, {usual}."


def _counted(style: Collection, what: str, hits: int, tries: int, occasions: str) -> str:
    where = f"In “{style.name}”" if style.name else "In this style"
    if not hits:
        return f"{where} {what} in none of {tries:,} {occasions}."
    return f"{where} {what} in {hits:,} of {tries:,} {occasions} ({percent(hits / tries)})."
