/** A part being written: its cursor, selection and grid, and the commands that change it. */
import type { Part, Playable } from "../../api/types";
import { player } from "../../sound/player.svelte";
import { count } from "../../words";
import * as edit from "./notes";
import { GRAIN, idOf, type Note } from "./notes";
import { degree, drumName, homePitch, type Key, KIT, pitchName, range, stepped } from "./pitches";

export interface Writing {
  /** They count from `start`. */
  notes: Note[];
  drums: boolean;
  program: number;
  role: Part["role"];
  /** The whole song as it plays, under the name `track`. */
  song: Playable;
  track: string;
  /** Where the section lies in the song. */
  start: number;
  end: number;
  key: Key;
  readonly: boolean;
  /** Called once for each gesture. The edit is to come back through `notes`. */
  onwrite: (add: Note[], remove: Note[]) => void;
}

/** A step of the grid, in a row. */
export type Cell = [time: number, pitch: number];

const STEPS = [
  { step: 1, name: "Quarter notes" },
  { step: 1 / 2, name: "Eighths" },
  { step: 1 / 3, name: "Eighth triplets" },
  { step: 1 / 4, name: "Sixteenths" },
  { step: 1 / 6, name: "Sixteenth triplets" },
  { step: 1 / 8, name: "Thirty-seconds" },
];

// One for the page, so that notes can be carried to another part or section.
let clipboard = $state.raw<{ notes: Note[]; from: number; to: number }>();

export class Editor {
  step = $state(1 / 2);
  scaleOnly = $state(true);
  cursor = $state.raw<Cell>([0, 0]);
  /** What is under the cursor, or what was just done. */
  said = $state("");
  private ids = $state.raw(edit.idsOf([]));
  private source: () => Writing;

  readonly length = $derived(this.part.end - this.part.start);
  readonly notes = $derived(edit.inOrder(this.part.notes.filter(([onset]) => onset < this.length)));
  readonly selection = $derived(this.notes.filter((note) => this.isSelected(note)));
  private readonly firstBar = $derived(
    this.part.song.bars.find(({ end }) => end > this.part.start),
  );
  readonly bar = $derived(this.firstBar ? this.firstBar.end - this.firstBar.start : 4);
  readonly bars = $derived(Math.ceil(this.length / this.bar));
  readonly beat = $derived(this.firstBar?.beat ?? 1);
  readonly steps = $derived(STEPS.filter(({ step }) => edit.snap(this.bar, step) === this.bar));
  /** The pitches that have a row, from the top. A note always has one. */
  readonly rows = $derived.by(() => {
    const { drums, key } = this.part;
    const used = this.notes.map(([, , pitch]) => pitch);
    if (drums)
      return edit.distinct(
        KIT,
        used.sort((a, b) => a - b),
      );
    const keys = range(edit.LOWEST, edit.HIGHEST);
    const offered = keys.filter((pitch) => !this.scaleOnly || degree(pitch, key) >= 0);
    return edit.distinct(offered, used).sort((a, b) => b - a);
  });

  constructor(source: () => Writing) {
    this.source = source;
    const { drums, role, key, notes } = source();
    this.cursor = [0, drums ? 36 : (edit.inOrder(notes)[0]?.[2] ?? homePitch(role, key))];
    const holdsAll = (step: number) =>
      notes.every(([onset]) => Math.abs(edit.snap(onset, step) - onset) < GRAIN);
    this.step = this.steps.find(({ step }) => step < 1 && holdsAll(step))?.step ?? 1 / 4;
  }

  get part(): Writing {
    return this.source();
  }

  get canPaste(): boolean {
    return clipboard !== undefined;
  }

  isSelected(note: Note): boolean {
    return this.ids.has(idOf(note));
  }

  nameOf(pitch: number): string {
    return this.part.drums ? drumName(pitch) : pitchName(pitch, this.part.key);
  }

  /** The note that starts nearest to a step, or else one that is held through it. */
  noteAt([time, pitch]: Cell): Note | undefined {
    const row = this.notes.filter((note) => note[2] === pitch);
    const starting = row.find(([onset]) => Math.abs(edit.snap(onset, this.step) - time) < GRAIN);
    if (starting || this.part.drums) return starting;
    return row.findLast(
      ([onset, duration]) => onset < time && onset + duration > time + this.step / 2,
    );
  }

  sound(notes: Note[]) {
    const first = edit.startOf(notes);
    for (const [, , pitch, velocity] of notes.filter(([onset]) => onset === first).slice(0, 6)) {
      player.live.sound(this.part, [pitch], velocity);
    }
  }

  select(notes: Note[]) {
    this.ids = edit.idsOf(notes);
    const [only] = notes;
    if (only && notes.length === 1) this.said = this.describe(only);
    else this.said = `${count(notes.length, "note")} selected`;
  }

  /** Put the cursor on the nearest cell, and select what is there. */
  point([time, pitch]: Cell) {
    const last = this.length - this.step;
    this.cursor = [edit.snap(edit.clamp(time, 0, last), this.step), pitch];
    const note = this.noteAt(this.cursor);
    this.select(note ? [note] : []);
    const here = `${this.nameOf(pitch)}, ${this.placeOf(this.cursor[0])}`;
    this.said = `${here}: ${note ? this.mannerOf(note) : "empty"}`;
  }

  /** Replace some notes in one edit, and select what takes their place. */
  write(old: Note[], fresh: Note[], done: string) {
    if (this.part.readonly) return;
    const { add, remove } = edit.change(this.part.notes, old, fresh);
    if (add.length || remove.length) this.part.onwrite(add, remove);
    this.ids = edit.idsOf(fresh);
    const notes = fresh.length ? fresh : old;
    const what = notes.length === 1 ? this.describe(notes[0] as Note) : count(notes.length, "note");
    this.said = add.length || remove.length ? `${done} ${what}` : "Nothing changed";
  }

  /** Write an empty cell, or clear a full one. */
  toggle(cell: Cell, velocity = edit.STRENGTHS.normal) {
    const there = this.noteAt(cell);
    const fresh = edit.fitted([[cell[0], this.step, cell[1], velocity]], this.length);
    if (there) return this.write([there], [], "Removed");
    this.sound(fresh);
    this.write([], fresh, "Added");
  }

  /** The pitch some rows higher: notes of the scale, or semitones when all are shown. */
  above(pitch: number, rows: number): number {
    return this.scaleOnly ? stepped(pitch, rows, this.part.key) : pitch + rows;
  }

  raise(by: number, unit: "row" | "octave" = "row") {
    const to = (pitch: number) => (unit === "row" ? this.above(pitch, by) : pitch + 12 * by);
    this.move(edit.transposed(this.selection, to));
    this.sound(this.selection);
  }

  delay(steps: number) {
    this.move(edit.shifted(this.selection, steps * this.step, this.length));
  }

  lengthen(steps: number) {
    const { selection, step, length } = this;
    this.write(selection, edit.resized(selection, steps * step, step, length), "Resized");
  }

  strengthen(by: number) {
    this.write(this.selection, edit.louder(this.selection, 16 * by), "Changed");
    this.sound(this.selection);
  }

  remove(notes = this.selection) {
    this.write(notes, [], "Removed");
  }

  /** The cursor goes to just after the notes, where a paste is likeliest to be wanted. */
  copy() {
    if (!this.selection.length) return;
    const [from, to] = edit.spanOf(this.selection, this.step, this.bar);
    clipboard = { notes: this.selection, from, to };
    if (to < this.length) this.cursor = [to, this.cursor[1]];
    this.said = `Copied ${count(this.selection.length, "note")}. Paste puts them at the cursor.`;
  }

  paste() {
    if (!clipboard) return;
    const { notes, from, to } = clipboard;
    const [at, pitch] = this.cursor;
    this.write([], edit.copied(notes, from, at, this.length), "Pasted");
    if (at + to - from < this.length) this.cursor = [edit.snap(at + to - from, this.step), pitch];
  }

  duplicate() {
    if (!this.selection.length) return;
    const copies = edit.copied(
      this.selection,
      ...edit.spanOf(this.selection, this.step, this.bar),
      this.length,
    );
    if (copies.length) this.write([], copies, "Duplicated");
    else this.said = "There is no room after these notes";
    this.follow(copies);
  }

  /** Of the selection if it is more than one note, and otherwise of them all. */
  quantise() {
    const notes = this.selection.length > 1 ? this.selection : this.notes;
    this.write(notes, edit.quantised(notes, this.step, this.length), "Quantised");
  }

  private move(moved: Note[]) {
    this.write(this.selection, moved, "Moved");
    this.follow(moved);
  }

  /** Take the cursor to the first of some notes. */
  private follow([first]: Note[]) {
    if (first) this.cursor = [edit.floor(first[0], this.step), first[2]];
  }

  private placeOf(time: number): string {
    const bar = Math.floor((time + GRAIN) / this.bar);
    return `bar ${bar + 1}, beat ${decimal(1 + (time - bar * this.bar) / this.beat)}`;
  }

  private mannerOf([, duration, , velocity]: Note): string {
    if (this.part.drums) return `${edit.strengthOf(velocity)} hit`;
    return `${count(decimal(duration / this.beat), "beat")} long, loudness ${velocity}`;
  }

  private describe(note: Note): string {
    return `${this.nameOf(note[2])}, ${this.placeOf(note[0])}: ${this.mannerOf(note)}`;
  }
}

function decimal(value: number): number {
  return Number(value.toFixed(2));
}
