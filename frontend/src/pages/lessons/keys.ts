/** The keyboard, while a note has the focus. */
import type { Desk } from "./desk.svelte";
import { BLANK } from "./phrases";

export const LETTERS = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };

/** Returns whether the key meant something. */
export function press(event: KeyboardEvent, desk: Desk): boolean {
  const action = meaning(event, desk);
  if (!action) return false;
  event.preventDefault();
  action();
  return true;
}

function meaning({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent, desk: Desk) {
  if (ctrlKey || metaKey || altKey) return key === "z" ? () => desk.undo() : undefined;
  const letter = LETTERS[key.toUpperCase() as keyof typeof LETTERS];
  if (letter !== undefined) return () => desk.name(letter);
  if (/^[1-4]$/.test(key)) return () => desk.select(desk.selected[0], Number(key) - 1);
  const actions: Record<string, () => void> = {
    ArrowLeft: () => desk.advance(-1),
    ArrowRight: () => desk.advance(1),
    ArrowUp: () => (shiftKey ? desk.shift(1) : desk.step(1)),
    ArrowDown: () => (shiftKey ? desk.shift(-1) : desk.step(-1)),
    PageUp: () => desk.shift(12),
    PageDown: () => desk.shift(-12),
    Backspace: () => desk.put(BLANK),
    Delete: () => desk.put(BLANK),
  };
  return actions[key];
}
