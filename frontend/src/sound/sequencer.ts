/** Steps through a song and tells an instrument what to play. It never looks at a clock. */
import type { Playable } from "../api/types";
import type { Loop, Voice } from "./protocol";
import { secondsPerQuarter } from "./time";

export interface Instrument {
  choose(channel: number, voice: Voice): void;
  noteOn(channel: number, pitch: number, velocity: number): void;
  noteOff(channel: number, pitch: number): void;
}

interface Note {
  onset: number;
  end: number;
  channel: number;
  pitch: number;
  velocity: number;
  drums: boolean;
}

const ROUNDING = 0.001; // notes arrive rounded, so an end may fall a hair after the next onset

export class Sequencer {
  /** In quarter notes. */
  position = 0;
  loop = { start: 0, end: 0 };
  private song?: Playable;
  private notes: Note[] = [];
  private channels = new Map<string, number>();
  private next = 0;
  private sounding: Note[] = [];

  constructor(private instrument: Instrument) {}

  get end(): number {
    return this.song?.bars.at(-1)?.end ?? 0;
  }

  get finished(): boolean {
    return this.position >= this.end;
  }

  /** Change the song, and carry on from the same place in the same bar. Notes it keeps ring on. */
  load(song: Playable) {
    this.position = this.song ? samePlace(this.song, song, this.position) : song.start;
    this.song = song;
    const before = this.channels;
    this.channels = assignChannels(song.parts, before);
    const channels = [...this.channels.values()];
    this.notes = song.parts
      .flatMap(({ notes, drums }, part) =>
        notes.map(([onset, duration, pitch, velocity]) => {
          return {
            onset,
            end: onset + duration,
            channel: channels[part] ?? 0,
            pitch,
            velocity,
            drums,
          };
        }),
      )
      .sort((a, b) => a.onset - b.onset);
    this.loop = loopOf(song, this.notes);

    const begun = this.windTo(this.position);
    const kept = [...before].filter(([name]) => this.channels.has(name)).map(([, kept]) => kept);
    for (const note of this.sounding) {
      const same = kept.includes(note.channel) ? begun.filter((other) => sameKey(note, other)) : [];
      note.end = Math.max(-Infinity, ...same.map(({ end }) => end));
    }
    this.release(this.position);
    song.parts.forEach((part, i) => this.instrument.choose(channels[i] ?? 0, part));
    this.rejoin(begun);
  }

  seek(position: number) {
    this.release(Infinity);
    this.position = position;
    this.rejoin(this.windTo(position - ROUNDING));
  }

  /** Play the next `seconds`, and give how many that took: fewer where a loop ends. */
  advance(seconds: number, loop: Loop = false): number {
    if (!this.song) return seconds;
    const [from, pace] = [this.position, secondsPerQuarter(this.song, this.position)];
    this.position = Math.min(from + seconds / pace, this.span(loop).end);
    this.release(this.finished ? Infinity : this.position);
    for (let note; (note = this.notes[this.next]) && note.onset < this.position; this.next++) {
      this.release(note.onset + ROUNDING);
      this.strike(note);
    }
    return loop ? (this.position - from) * pace : seconds;
  }

  isDueRound(loop: Loop): boolean {
    return loop !== false && this.position >= this.span(loop).end;
  }

  /** Return to the start of the loop from its end, or from outside a range. */
  goRound(loop: Loop) {
    const { start } = this.span(loop);
    if (this.isDueRound(loop) || (Array.isArray(loop) && this.position < start)) this.seek(start);
  }

  /** Where playing from `position` will have reached in `seconds`. */
  after(position: number, seconds: number, loop: Loop): number {
    const { start, end } = this.span(loop);
    while (this.song && seconds > 1e-6 && start < end && (loop || position < end)) {
      if (position >= end) position = start;
      const pace = secondsPerQuarter(this.song, position);
      const change = this.song.tempos.find(([from]) => from > position)?.[0] ?? end;
      const reached = Math.min(position + seconds / pace, change, end);
      seconds -= (reached - position) * pace;
      position = reached;
    }
    return position;
  }

  private span(loop: Loop) {
    if (!loop) return { start: 0, end: this.end };
    if (loop === true || loop[0] >= Math.min(loop[1], this.end)) return this.loop;
    return { start: loop[0], end: Math.min(loop[1], this.end) };
  }

  /** Make the first note from `position` the next, and give the earlier ones that still last. */
  private windTo(position: number): Note[] {
    const next = this.notes.findIndex((note) => note.onset >= position);
    this.next = next < 0 ? this.notes.length : next;
    return this.notes.slice(0, this.next).filter(({ end }) => end > position);
  }

  /** Strike notes whose start was missed, if they have a while to last. */
  private rejoin(begun: Note[]) {
    for (const note of begun) {
      const silent = !this.sounding.some((other) => sameKey(note, other));
      if (silent && !note.drums && note.end - this.position > 0.5) this.strike(note);
    }
  }

  private strike(note: Note) {
    // An instrument has one key per pitch: the later note takes it over, and holds it for both.
    const held = this.sounding.find((other) => sameKey(note, other));
    if (held) this.instrument.noteOff(note.channel, note.pitch);
    this.sounding = this.sounding.filter((other) => other !== held);
    this.sounding.push({ ...note, end: Math.max(note.end, held?.end ?? 0) });
    this.instrument.noteOn(note.channel, note.pitch, note.velocity);
  }

  private release(until: number) {
    for (const note of this.sounding) {
      if (note.end <= until) this.instrument.noteOff(note.channel, note.pitch);
    }
    this.sounding = this.sounding.filter((note) => note.end > until);
  }
}

function sameKey(a: Note, b: Note): boolean {
  return a.channel === b.channel && a.pitch === b.pitch;
}

/** A channel for each part, in order. An instrument keeps its own while others come and go. */
function assignChannels(parts: Voice[], before: Map<string, number>): Map<string, number> {
  const voices = parts.map(({ program, drums }) => `${program} ${drums}`);
  const names = voices.map((v, i) => `${v} ${voices.slice(0, i).filter((o) => o === v).length}`);
  const taken = names.map((name) => before.get(name));
  const free = [...names.keys()].filter((channel) => !taken.includes(channel));
  return new Map(names.map((name, i) => [name, taken[i] ?? free.shift() ?? 0]));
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
  if (old.start === bar.start && old.end === bar.end) return position;
  return bar.start + ((position - old.start) / (old.end - old.start)) * (bar.end - bar.start);
}
