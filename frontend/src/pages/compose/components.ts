/** How each of the composer's components is named and coloured. */

const COLOURS: Record<string, string> = {
  pitch: "bass",
  interval: "rhythm",
  continuity: "texture",
  line: "form",
  harmony: "harmony",
  phrase: "melody",
  rules: "contour",
};

export function colour(component: string): string {
  return `var(--${COLOURS[component] ?? "drums"})`;
}

export function title(component: string): string {
  return component.charAt(0).toUpperCase() + component.slice(1);
}

export function initial(component: string): string {
  return title(component).slice(0, component === "phrase" ? 2 : 1);
}
