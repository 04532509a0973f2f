/** A pupil's work on one exercise. Every change is saved, and the reply is its feedback. */
import { api, ApiError, data, patiently } from "../../api/client";
import { reason, toasts } from "../../ui/toasts.svelte";
import { nth } from "./nth";
import { HIGHEST, LOWEST, nearest, same, sound, whereabouts } from "./phrases";
import type { Checked, Pitches, Place, Task } from "./types";

export class Desk {
  pitch: Pitches;
  checked: Checked | null;
  selected: Place;
  saving = $state(false);
  /** Why the last change could not be saved. */
  problem = $state("");
  past = $state.raw<Pitches[]>([]);

  constructor(
    private ref: string,
    readonly task: Task,
    private on: { checked: () => void; overtaken: () => void },
  ) {
    this.pitch = $state.raw(task.manuscript.phrase.pitch);
    this.checked = $state.raw(task.checked);
    this.selected = $state.raw(this.blanks[0] ?? nth(this.free, 0));
  }

  private get free() {
    return this.task.manuscript.free;
  }

  get blanks(): Place[] {
    return this.free.filter(([chord, voice]) => !this.pitch[chord]?.[voice]);
  }

  get note(): number {
    return nth(nth(this.pitch, this.selected[0]), this.selected[1]);
  }

  /** What the arrows step through: in a minor key, the raised seventh too. */
  get rungs(): number[] {
    const { scale, phrase } = this.task.manuscript;
    return phrase.mode === "minor" ? [...scale, (nth(scale, 0) + 11) % 12] : scale;
  }

  /** Go to the free note nearest to a place, if its voice has any. */
  select(chord: number, voice = this.selected[1]) {
    const distance = ([at]: Place) => Math.abs(at - chord);
    const own = this.free.filter((place) => place[1] === voice);
    this.selected = own.toSorted((a, b) => distance(a) - distance(b))[0] ?? this.selected;
  }

  /** To the next free note of this voice, or round to the first of the next voice. */
  advance(by: 1 | -1) {
    const order = this.free.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
    const at = order.findIndex((place) => same(place, this.selected));
    this.selected = nth(order, (at + by) % order.length);
  }

  /** The first press on a blank gives it the note before. */
  step(by: 1 | -1) {
    let pitch = whereabouts(this.pitch, this.selected);
    if (this.note)
      do pitch += by;
      while (!this.rungs.includes(pitch % 12));
    this.put(pitch);
  }

  shift(semitones: number) {
    this.put(whereabouts(this.pitch, this.selected) + semitones);
  }

  name(pitchClass: number) {
    this.put(nearest(whereabouts(this.pitch, this.selected), [pitchClass]));
  }

  put(note: number) {
    if (note && (note < LOWEST || note > HIGHEST)) return;
    const [chord, voice] = this.selected;
    this.write(this.pitch.with(chord, nth(this.pitch, chord).with(voice, note)));
    if (note) sound(nth(this.pitch, chord));
  }

  write(pitch: Pitches) {
    if (same(pitch.flat(), this.pitch.flat())) return;
    this.past = [...this.past.slice(-200), this.pitch];
    this.pitch = pitch;
    void this.save();
  }

  undo() {
    this.pitch = this.past.at(-1) ?? this.pitch;
    this.past = this.past.slice(0, -1);
    void this.save();
  }

  /** One request at a time, and only ever for the newest notes. */
  async save() {
    if (this.saving) return;
    [this.saving, this.problem] = [true, ""];
    const params = { path: { ref: this.ref, item: this.task.id } };
    try {
      for (let sent; sent !== this.pitch;) {
        const body = { pitch: (sent = this.pitch), turn: this.checked?.turn ?? 0 };
        const passed = this.checked?.feedback.passed;
        this.checked = await patiently(() =>
          data<Checked>(api.PUT("/api/lessons/{ref}/exercises/{item}", { params, body })),
        );
        if (passed !== this.checked.feedback.passed) this.on.checked();
      }
    } catch (error) {
      this.problem = reason(error);
      if (error instanceof ApiError && error.status === 412) {
        toasts.show(this.problem);
        this.on.overtaken();
      }
    }
    this.saving = false;
  }
}
