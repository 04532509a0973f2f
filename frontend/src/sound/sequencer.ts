/** Steps through a song and tells an instrument what to play. It never looks at a clock. */
import type { Playable } from "../api/types";

export interface Instrument {
  noteOn(part: number, pitch: number, velocity: number): void;
  noteOff(part: number, pitch: number): void;
}

interface Note {
  onset: number;
  end: number;
  part: number;
  pitch: number;
  velocity: number;
}

const ROUNDING = 0.001; // notes arrive rounded, so an end may fall a hair after the next onset

export class Sequencer {
  /** In quarter notes. */
  position = 0;
  loop = { start: 0, end: 0 };
  private song?: Playable;
  private notes: Note[] = [];
  private next = 0;
  private sounding: Note[] = [];

  constructor(private instrument: Instrument) {}

  get end(): number {
    return this.song?.bars.at(-1)?.end ?? 0;
  }

  get finished(): boolean {
    return this.position >= this.end;
  }

  /** Change the song, and carry on from the same place in the same bar. */
  load(song: Playable) {
    const position = this.song ? samePlace(this.song, song, this.position) : song.start;
    this.song = song;
    this.notes = song.parts
      .flatMap(({ notes }, part) =>
        notes.map(([onset, duration, pitch, velocity]) => {
          return { onset, end: onset + duration, part, pitch, velocity };
        }),
      )
      .sort((a, b) => a.onset - b.onset);
    this.loop = loopOf(song, this.notes);
    this.seek(position);
  }

  /** Go to a place. Notes that began earlier and still have a while to last are struck again. */
  seek(position: number) {
    this.release(Infinity);
    this.position = position;
    const next = this.notes.findIndex((note) => note.onset >= position - ROUNDING);
    this.next = next < 0 ? this.notes.length : next;
    for (const note of this.notes.slice(0, this.next)) {
      if (note.end - position > 0.5 && !this.song?.parts[note.part]?.drums) this.strike(note);
    }
  }

  /** Play what falls within the next `seconds`, stopping at the end of the song or the loop. */
  advance(seconds: number, looping = false) {
    const tempo = this.song?.tempos.findLast(([start]) => start <= this.position)?.[1] ?? 120;
    this.position = Math.min(
      this.position + (seconds * tempo) / 60,
      looping ? this.loop.end : this.end,
    );
    this.release(this.finished ? Infinity : this.position);
    for (let note; (note = this.notes[this.next]) && note.onset < this.position; this.next++) {
      this.release(note.onset + ROUNDING);
      this.strike(note);
    }
  }

  private strike(note: Note) {
    // An instrument has one key per pitch: the later note takes it over, and holds it for both.
    const held = this.sounding.find(
      ({ part, pitch }) => part === note.part && pitch === note.pitch,
    );
    if (held) this.instrument.noteOff(note.part, note.pitch);
    this.sounding = this.sounding.filter((other) => other !== held);
    this.sounding.push({ ...note, end: Math.max(note.end, held?.end ?? 0) });
    this.instrument.noteOn(note.part, note.pitch, note.velocity);
  }

  private release(until: number) {
    for (const note of this.sounding) {
      if (note.end <= until) this.instrument.noteOff(note.part, note.pitch);
    }
    this.sounding = this.sounding.filter((note) => note.end > until);
  }
}

/** A loop must last whole bars. A pickup takes over the end of the last bar, if that is free. */
function loopOf(song: Playable, notes: Note[]) {
  const end = song.bars.at(-1)?.end ?? 0;
  const [first] = song.bars;
  const pickup = first?.number === 0 ? first.end - song.start : 0;
  const free = (notes.at(-1)?.onset ?? 0) < end - pickup - ROUNDING;
  return free ? { start: song.start, end: end - pickup } : { start: first?.start ?? 0, end };
}

function samePlace(from: Playable, to: Playable, position: number): number {
  const old = from.bars.find((bar) => position < bar.end);
  const bar = to.bars.find(({ number }) => number === old?.number);
  if (!old || !bar) return to.start;
  return bar.start + ((position - old.start) / (old.end - old.start)) * (bar.end - bar.start);
}
