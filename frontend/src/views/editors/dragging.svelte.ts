/** What a mouse or a finger does in the piano roll. Nothing is written until it lifts. */
import type { Cell, Editor } from "./editor.svelte";
import type { Layout } from "./layout.svelte";
import * as edit from "./notes";
import type { Note } from "./notes";
import { stepsBetween } from "./pitches";

const SLACK = { mouse: 4, finger: 10 }; // pixels that a tap may wander
const DONE = { draw: "Added", move: "Moved", resize: "Resized" };

interface Drag {
  kind: "draw" | "move" | "resize" | "box";
  began: PointerEvent;
  from: Cell;
  to: Cell;
  moved: boolean;
  /** Off the grid, while Alt is down. */
  free: boolean;
  /** The note that was grabbed, and what was selected before. */
  note?: Note;
  before: Note[];
}

export class Dragging {
  tool = $state<"draw" | "select">("draw");
  drag = $state.raw<Drag>();

  constructor(
    private editor: Editor,
    private layout: Layout,
  ) {}

  /** The notes that would be replaced if the pointer lifted now, and those to replace them. */
  get outcome(): { old: Note[]; fresh: Note[] } {
    const { drag } = this;
    // The selection is read afresh, since other people may be editing too.
    const { selection: old, length } = this.editor;
    if (!drag || drag.kind === "box") return { old: [], fresh: [] };
    const { kind, from, to, note, moved, began } = drag;
    const step = drag.free ? 8 * edit.GRAIN : this.editor.step;
    if (kind === "draw") {
      if (began.pointerType !== "mouse") return { old: [], fresh: [] };
      const onset = edit.floor(Math.min(from[0], to[0]), this.editor.step);
      const duration = edit.floor(Math.max(from[0], to[0]), step) + step - onset;
      const fresh = edit.fitted([[onset, duration, from[1], edit.STRENGTHS.normal]], length);
      return { old: [], fresh };
    }
    if (!moved || !note) return { old: [], fresh: [] };
    if (kind === "resize") {
      const end = note[0] + note[1];
      return {
        old,
        fresh: edit.resized(old, edit.snap(end + to[0] - from[0], step) - end, step, length),
      };
    }
    const { scaleOnly, part } = this.editor;
    const rows = scaleOnly ? stepsBetween(from[1], to[1], part.key) : to[1] - from[1];
    const raised = edit.transposed(old, (pitch) =>
      old.length === 1 ? to[1] : this.editor.above(pitch, rows),
    );
    return { old, fresh: edit.shifted(raised, edit.snap(to[0] - from[0], step), length) };
  }

  begin(event: PointerEvent, note?: Note, byItsEnd = false) {
    if (event.button || this.drag) return;
    const { editor } = this;
    const boxing = this.tool === "select" || event.shiftKey || editor.part.readonly;
    const kind = note ? (byItsEnd ? "resize" : "move") : boxing ? "box" : "draw";
    const from = this.layout.under(event);
    const before = editor.selection;
    this.drag = { kind, began: event, from, to: from, moved: false, free: false, note, before };
    this.layout.surface?.setPointerCapture(event.pointerId);
    if (note && !editor.isSelected(note))
      editor.select(event.shiftKey ? [...before, note] : [note]);
    editor.sound(note && !byItsEnd ? [note] : this.outcome.fresh);
  }

  follow(event: PointerEvent) {
    const { drag, editor } = this;
    if (drag?.began.pointerId !== event.pointerId) return;
    const { began, kind, from, before } = drag;
    const far = Math.hypot(event.clientX - began.clientX, event.clientY - began.clientY);
    if (!drag.moved && far < SLACK[began.pointerType === "mouse" ? "mouse" : "finger"]) return;
    if (editor.part.readonly && kind !== "box") return;
    const to = this.layout.under(event);
    this.drag = { ...drag, to, moved: true, free: event.altKey };
    if (kind === "move" && to[1] !== drag.to[1]) editor.sound(this.outcome.fresh);
    if (kind !== "box") return;
    const boxed = edit.inside(editor.notes, from, to);
    editor.select(edit.distinct(began.shiftKey ? before : [], boxed));
  }

  end(event: PointerEvent) {
    const { drag, editor, outcome } = this;
    if (drag?.began.pointerId !== event.pointerId) return;
    this.drag = undefined;
    if (!drag.moved) this.tap(drag, outcome.fresh.length > 0);
    else if (drag.kind !== "box" && outcome.fresh.length) {
      editor.write(outcome.old, outcome.fresh, DONE[drag.kind]);
      editor.cursor = this.layout.cellUnder(event);
    }
  }

  /** As when a finger turns out to be scrolling. */
  cancel() {
    this.drag = undefined;
  }

  private tap({ kind, began, from, note, before }: Drag, sounded: boolean) {
    const { editor } = this;
    const cell: Cell = [edit.floor(from[0], editor.step), from[1]];
    // A finger's handle reaches past its note, and a tap there is meant for what lies under it.
    if (note && from[0] > note[0] + note[1] && kind === "resize") note = editor.noteAt(cell);
    const drawing = this.tool === "draw" && !began.shiftKey && !editor.part.readonly;
    editor.cursor = cell;
    if (!note) {
      const fresh = edit.fitted(
        [[cell[0], editor.step, cell[1], edit.STRENGTHS.normal]],
        editor.length,
      );
      if (!drawing) return editor.point(cell);
      if (!sounded) editor.sound(fresh);
      return editor.write([], fresh, "Added");
    }
    const others = before.filter((other) => edit.idOf(other) !== edit.idOf(note));
    const again = others.length < before.length;
    if (!drawing) editor.select(again ? others : [...others, note]);
    else if (again && !others.length) editor.remove([note]);
    else editor.select([note]);
  }
}
