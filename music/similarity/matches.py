"""What a search finds, and how to say it."""

from dataclasses import dataclass

from music.similarity.fingerprints import Aspect

THINGS: dict[Aspect, tuple[str, str]] = {
    "melody": ("melody", "a phrase"),
    "rhythm": ("rhythm", "a phrase’s rhythm"),
    "harmony": ("progression", "a run of chords"),
    "drums": ("beat", "a stretch of the beat"),
}
SAME, NEARLY, SIMILAR = 0.97, 0.8, 0.45


@dataclass(frozen=True)
class Match:
    aspect: Aspect
    song: int  # its place in the index
    likeness: float  # the share of the query's evidence that the song has, from 0 to 1
    bars: tuple[int, int]  # where the song is most like the query
    query_bars: tuple[int, int]  # the part of the query that those bars are like
    semitones: int  # how much higher it is there, give or take octaves
    timed: bool  # whether the lengths of notes were compared

    @property
    def words(self) -> str:
        thing, part = THINGS[self.aspect]
        if self.aspect == "melody" and not self.timed:
            thing = "run of notes"
        if self.likeness >= SAME:
            verdict = f"The same {thing}"
        elif self.likeness >= NEARLY:
            verdict = f"Nearly the same {thing}"
        else:
            verdict = f"A similar {thing}" if self.likeness >= SIMILAR else f"Shares {part}"
        if not (distance := abs(self.semitones)):
            return verdict
        way = "higher" if self.semitones > 0 else "lower"
        return f"{verdict}, {distance} semitone{'s' * (distance > 1)} {way}"
