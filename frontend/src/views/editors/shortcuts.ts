/** What the keyboard does in a grid. Plain letters are left for playing notes. */
import type { Cell, Editor } from "./editor.svelte";
import { clamp, inOrder, inside, STRENGTHS } from "./notes";

const MOVING = [
  ["Arrows", "Move the cursor"],
  ["Page Up, Page Down", "Go back or on a bar"],
  [", and .", "Go to the note before or after"],
  ["Space", "Play or stop"],
  ["Enter", "Add or remove a note"],
];

export const HELP = {
  drums: [...MOVING, ["Shift + Enter", "Add an accent"], ["+ and −", "Louder or softer"]],
  notes: [
    ...MOVING,
    ["Shift + arrows", "Select several"],
    ["Alt + arrows", "Move the selection"],
    ["Alt + Shift + ← →", "Shorter or longer"],
    ["Alt + Shift + ↑ ↓", "Up or down an octave"],
    ["+ and −", "Louder or softer"],
    ["Ctrl + A, C, X, V, D", "Select all, copy, cut, paste, duplicate"],
    ["Delete", "Remove the selection"],
  ],
};

const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Shortcuts {
  /** Where a selection by Shift began, for as long as the cursor stays where it left it. */
  private stretch?: { from: Cell; to: Cell };

  constructor(private editor: Editor) {}

  press(event: KeyboardEvent) {
    const command = this.find(event);
    if (!command) return;
    event.preventDefault();
    command();
  }

  private find({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent) {
    const { editor } = this;
    const [time, pitch] = editor.cursor;
    const { drums } = editor.part;
    const arrow = ARROWS[key];
    if (arrow && !drums && (altKey || ctrlKey || metaKey)) return () => this.push(arrow, shiftKey);
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return drums ? undefined : this.clipboard(key.toLowerCase());
    if (arrow) return () => this.walk(arrow, shiftKey && !drums);
    const velocity = shiftKey ? STRENGTHS.accent : STRENGTHS.normal;
    const commands: Record<string, () => void> = {
      Enter: () => editor.toggle(editor.cursor, velocity),
      Delete: () => editor.remove(),
      Backspace: () => editor.remove(),
      Home: () => editor.point([0, pitch]),
      End: () => editor.point([editor.length, pitch]),
      PageUp: () => editor.point([time - editor.bar, pitch]),
      PageDown: () => editor.point([time + editor.bar, pitch]),
      ",": () => this.jump(-1),
      ".": () => this.jump(1),
      "+": () => editor.strengthen(1),
      "=": () => editor.strengthen(1),
      "-": () => editor.strengthen(-1),
    };
    if (key === "Escape" && editor.selection.length) return () => editor.select([]);
    return commands[key];
  }

  private clipboard(letter: string) {
    const { editor } = this;
    const commands: Record<string, () => void> = {
      a: () => editor.select(editor.notes),
      c: () => editor.copy(),
      x: () => (editor.copy(), editor.remove()),
      v: () => editor.paste(),
      d: () => editor.duplicate(),
    };
    return commands[letter];
  }

  private walk([right, up]: [number, number], selecting: boolean) {
    const { editor } = this;
    const { rows, step, cursor } = editor;
    // The cursor's row goes when its last note does, if it is outside the scale.
    const row = rows.includes(cursor[1])
      ? rows.indexOf(cursor[1])
      : rows.findIndex((p) => p < cursor[1]);
    const from = this.stretch?.to === cursor ? this.stretch.from : cursor;
    editor.point([cursor[0] + right * step, rows[clamp(row - up, 0, rows.length - 1)] ?? 0]);
    if (!selecting) return editor.sound(editor.selection);
    const to = editor.cursor;
    this.stretch = { from, to };
    const [first, last] = [Math.min(from[0], to[0]), Math.max(from[0], to[0])];
    editor.select(inside(editor.notes, [first, from[1]], [last + step, to[1]]));
  }

  private push([right, up]: [number, number], further: boolean) {
    if (up) this.editor.raise(up, further ? "octave" : "row");
    else if (further) this.editor.lengthen(right);
    else this.editor.delay(right);
  }

  private jump(direction: 1 | -1) {
    const { editor } = this;
    const notes = direction > 0 ? inOrder(editor.notes) : inOrder(editor.notes).reverse();
    const current = notes.findLastIndex((note) => editor.isSelected(note));
    const next =
      current >= 0
        ? notes[current + 1]
        : notes.find(([onset]) => (onset - editor.cursor[0]) * direction >= 0);
    if (!next) return;
    editor.point([next[0], next[2]]);
    editor.select([next]);
    editor.sound([next]);
  }
}
