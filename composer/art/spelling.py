"""Notes, keys and metres as people type them."""

import re

from music import Key, Metre
from music.pitch import name, pitch_at, spelling_of

NOTE = r"([a-g])(##?|♯♯?|bb?|♭♭?|♮)?"


def parse_pitch(text: str, near: int = 65) -> int:
    """C#4, eb5 or a MIDI number. A name with no octave is the one closest to `near`."""
    if re.fullmatch(r"[0-9]{1,3}", text):
        pitch = int(text)
    elif match := re.fullmatch(rf"{NOTE}(-1|[0-9])?", text.lower()):
        pitch = pitch_at(_spelling(match), int(match[3] or 4))
        if match[3] is None:
            pitch += 12 * ((near - pitch + 6) // 12)
    else:
        raise ValueError(f"“{text[:20]}” is not a note. Write notes as in C4 F#4 Bb3")
    if not 0 <= pitch <= 127:
        raise ValueError(f"“{text}” lies outside MIDI's range, which is C-1 to G9")
    return pitch


def parse_key(text: str) -> Key:
    """G, F# minor or Bbm. A capital M is major."""
    match = re.fullmatch(rf"{NOTE}[ -]*(major|maj|minor|min|m)?", text.strip().lower())
    if match is None:
        raise ValueError(f"“{text[:20]}” is not a key. Write one as in G major or F# minor")
    minor = match[3] in ("minor", "min", "m") and not text.strip().endswith("M")
    key = Key(_spelling(match) - 3 * minor, "minor" if minor else "major")
    return key if abs(key.fifths) <= 7 else Key.on(key.tonic, key.mode)


def parse_metre(text: str) -> Metre:
    if not (
        match := re.fullmatch(r"([1-9]|[12][0-9]|3[0-2])/(1|2|4|8|16|32)", text.replace(" ", ""))
    ):
        raise ValueError(f"“{text[:20]}” is not a metre. Write one as in 3/4 or 6/8")
    return Metre(0, int(match[1]), int(match[2]))


def pitch_name(pitch: int, key: Key) -> str:
    spelling = key.spell(pitch)
    return f"{name(spelling)}{(pitch - pitch_at(spelling, 0)) // 12}"


def _spelling(match: re.Match[str]) -> int:
    signs = match[2] or ""
    return spelling_of(match[1].upper(), sum((s in "#♯") - (s in "b♭") for s in signs))
