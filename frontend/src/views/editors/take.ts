/** Turns key presses over a looping section into notes, timed as they were played. */
import { fitted, GRAIN, type Note, snap } from "./notes";

// Nothing can be written before the section, so a note meant for its first beat is put on it.
const EARLY = 1 / 8;
const EARLY_IN_COUNT = 1 / 2;

export class Take {
  private held = new Map<number, { onset: number; velocity: number; time: number }>();
  private ended: Note[] = [];
  private since = Infinity;

  /** `length` is the section's, and `pace` the milliseconds that a quarter note takes. */
  constructor(
    public length: number,
    public pace: number,
  ) {}

  /** `position` counts from the start of the section, and is below zero during the count-in. */
  press(pitch: number, velocity: number, position: number, time: number) {
    this.lift(pitch, time);
    if (position < -EARLY_IN_COUNT) return;
    const onset = position > this.length - EARLY ? 0 : Math.max(0, position);
    this.held.set(pitch, { onset: unswung(onset), velocity, time });
  }

  lift(pitch: number, time: number) {
    const note = this.held.get(pitch);
    if (!note) return;
    this.held.delete(pitch);
    this.ended.push([note.onset, (time - note.time) / this.pace, pitch, note.velocity]);
    this.since = Math.min(this.since, note.time);
  }

  /** What has been played and not yet collected, with held notes as long as they are so far. */
  notesAt(now: number): Note[] {
    const held = [...this.held].map(([pitch, { onset, velocity, time }]): Note => {
      return [onset, (now - time) / this.pace, pitch, velocity];
    });
    return fitted([...this.ended, ...held], this.length);
  }

  /** Milliseconds since the first uncollected note was played. */
  age(now: number): number {
    return now - this.since;
  }

  /** Hand over the notes that have ended. */
  collect(): Note[] {
    this.since = Infinity;
    return fitted(this.ended.splice(0), this.length);
  }

  /** Hand over everything, ending what is held. */
  finish(now: number): Note[] {
    for (const pitch of [...this.held.keys()]) this.lift(pitch, now);
    return this.collect();
  }
}

/** Swing delays off-beats that are exactly on the grid, so one that hit it by luck steps off. */
function unswung(onset: number): number {
  const at = snap(onset, GRAIN);
  return at === snap(at, 1 / 8) && at !== snap(at, 1) ? at + GRAIN : at;
}
