"""Everything that plays under the lead: a texture with its drums, or else plain chords."""

from dataclasses import dataclass

from lattice.fragments.accompaniment import accompany, familiar_bars
from lattice.fragments.concessions import Concession
from lattice.fragments.drums import keep_pulse
from lattice.fragments.frame import Frame
from lattice.fragments.harmony import fit_bass
from lattice.fragments.kinds import Texture
from lattice.fragments.parts import Role, bass_part, chord_part, texture_parts
from lattice.fragments.plain import plain_bass, plain_chords
from lattice.fragments.segments import Segments
from lattice.fragments.timing import lay_over
from music import Notes, Part

Backed = tuple[list[tuple[Role, Part]], list[Concession]]


@dataclass(frozen=True)
class Backing:
    """What the backing has to fit. The bass and the lead may be empty."""

    chords: Segments
    bass: Notes
    lead: Notes
    frame: Frame

    def plain(self, with_chords: bool) -> Backed:
        """Held chords over a bass, or just the bass that was given."""
        if not with_chords:
            return [("bass", bass_part(self.bass))], []
        cut = self.chords.cut_at(self.bass.onset)
        given, moved = fit_bass(self.bass, cut, self.frame)
        return [
            ("texture", chord_part(plain_chords(self.chords, self.lead, self.frame))),
            ("bass", bass_part(plain_bass(cut, given, self.lead, self.frame))),
        ], moved

    def in_texture(self, texture: Texture, stop: int | None, with_chords: bool) -> Backed:
        """A texture's instruments. One that has no ending of its own ends at `stop`.

        Where it has only drums, `with_chords` adds plain ones, except in the drums' own song.
        """
        texture = keep_pulse(texture, self.frame)
        warp = lay_over(texture.frame, self.frame, texture.entry)
        stop = None if texture.frame.closes else stop
        familiar = familiar_bars(texture, warp, self.chords, self.lead)
        if len(texture.figures):
            cut = self.chords.cut_at(self.bass.onset)
            given, moved = fit_bass(self.bass, cut, self.frame)
            played, given_up = accompany(texture, warp, cut, familiar, given, self.lead, stop)
            parts, concessions = texture_parts(played, texture), moved + given_up
        else:
            at_home = all(bars.all() for bars in familiar)
            parts, concessions = self.plain(with_chords and not at_home)
        return parts, concessions
