/** Collects what a person plays, and hands it over when they pause. */
import type { KeyEvent } from "../../views/editors/midi.svelte";
import type { Played } from "./types";

// Milliseconds of silence that end a phrase. A slow player is given longer.
const [SHORTEST_PAUSE, LONGEST_PAUSE] = [800, 2000];

export class Phrase {
  notes = $state<{ start: number; end?: number; pitch: number }[]>([]);
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private most: number,
    private onphrase: (played: Played) => void,
  ) {}

  take({ pitch, velocity, time }: KeyEvent) {
    clearTimeout(this.timer);
    const held = this.notes.findLast((note) => note.pitch === pitch && note.end === undefined);
    if (held) held.end = time;
    if (velocity) this.notes.push({ start: time, pitch });
    if (this.notes.length >= this.most) return this.finish();
    if (this.notes.some(({ end }) => end === undefined)) return;
    const gaps = this.notes.map(({ start }, i) => start - (this.notes[i - 1]?.end ?? start));
    const pause = Math.min(Math.max(SHORTEST_PAUSE, 2 * Math.max(0, ...gaps)), LONGEST_PAUSE);
    this.timer = setTimeout(() => this.finish(), pause);
  }

  finish() {
    const notes = this.notes;
    this.clear();
    if (!notes[0]) return;
    const first = notes[0].start;
    const seconds = (span: number) => Math.min(Math.max(span / 1000, 0), 3600);
    this.onphrase(
      notes.map(({ start, end = performance.now(), pitch }) => [
        seconds(start - first),
        seconds(end - start),
        pitch,
      ]),
    );
  }

  clear() {
    clearTimeout(this.timer);
    this.notes = [];
  }
}
