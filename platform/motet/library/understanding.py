"""What Motet made of a song's file, for its owner to check."""

from composer.arrangement import Bars
from composer.barring import full_metres
from composer.corrections import SongCorrection
from motet.accounts.models import Person
from motet.library import revisions
from motet.library.models import Original, Piece
from motet.schema import Schema, one_line
from music import QUARTER, Part, Song
from music.analysis.turns import Turn


class FoundPart(Schema):
    """As it was read, before any correction."""

    name: str
    drums: bool
    notes: int
    now: int | None  # its index in the song as it stands, unless it is left out

    @classmethod
    def of(cls, part: Part, now: int | None) -> "FoundPart":
        return cls(name=one_line(part.name)[:60], drums=part.drums, notes=len(part.notes), now=now)


class TuneTurn(Schema):
    part: int  # in the song as it stands
    bars: Bars


class Understanding(Schema):
    parts: list[FoundPart]
    turns: list[TuneTurn]  # where the tune passes from the lead to another part
    metres: list[str]  # each different one, in order
    upbeat: float  # in quarter notes
    remarks: list[str]  # on what was left out or guessed
    file: str | None  # the name of the original, for its owner


def understanding(piece: Piece, person: Person | None) -> Understanding:
    song, analysis = revisions.load(str(piece.revision_id))
    found, _ = revisions.load(str(piece.uncorrected_id or piece.revision_id))
    kept = SongCorrection.model_validate(piece.correction).kept(len(found.parts))
    file = Original.objects.filter(pieces=piece, owner=person)
    return Understanding(
        parts=[
            FoundPart.of(part, kept.index(index) if index in kept else None)
            for index, part in enumerate(found.parts)
        ],
        metres=list(dict.fromkeys(map(str, full_metres(song)))),
        upbeat=song.pickup / QUARTER,
        remarks=list(song.remarks),
        turns=[_turn(song, turn) for turn in analysis.turns],
        file=file.values_list("name", flat=True).first(),
    )


def _turn(song: Song, turn: Turn) -> TuneTurn:
    numbers = [bar.number for bar in song.bars if bar.start < turn.end and bar.end > turn.start]
    return TuneTurn(part=turn.part, bars=(numbers[0], numbers[-1]))
