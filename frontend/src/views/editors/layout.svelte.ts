/** Where an editor's times and pitches lie on the screen, in pixels from the grid's corner. */
import { MediaQuery } from "svelte/reactivity";

import type { Cell, Editor } from "./editor.svelte";
import { clamp, floor, type Note } from "./notes";

const fingers = new MediaQuery("any-pointer: coarse");

export class Layout {
  /** The width that the grid may take before it has to scroll. */
  available = $state(0);
  scrollLeft = $state(0);
  surface?: HTMLElement;
  private readonly page = $derived(Math.floor(this.scrollLeft / (this.available || 1)));

  constructor(private editor: Editor) {}

  get row(): number {
    return fingers.current ? 38 : this.editor.part.drums ? 27 : 22;
  }

  get quarter(): number {
    const { length, step } = this.editor;
    return Math.max(this.available / length, (fingers.current ? 36 : 13) / step);
  }

  /** Those within a screen or so of view. Drawing no others keeps a long section quick. */
  near(notes: Note[]): Note[] {
    const screen = this.available / this.quarter;
    const [from, to] = [(this.page - 1) * screen, (this.page + 3) * screen];
    return notes.filter(([onset, duration]) => onset < to && onset + duration > from);
  }

  top(pitch: number): number {
    return this.editor.rows.indexOf(pitch) * this.row;
  }

  /** The exact time and the row under a pointer. */
  under({ clientX, clientY }: MouseEvent): Cell {
    const { rows, length } = this.editor;
    const { left, top } = this.surface?.getBoundingClientRect() ?? { left: 0, top: 0 };
    const row = clamp(Math.floor((clientY - top) / this.row), 0, rows.length - 1);
    return [clamp((clientX - left) / this.quarter, 0, length - 0.01), rows[row] ?? 0];
  }

  cellUnder(event: MouseEvent): Cell {
    const [time, pitch] = this.under(event);
    return [floor(time, this.editor.step), pitch];
  }
}
