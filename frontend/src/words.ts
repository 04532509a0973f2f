/** Numbers as people say them. */
import type { Facts } from "./api/types";

export function count(n: number, thing: string, things = `${thing}s`): string {
  return `${n.toLocaleString("en")} ${n === 1 ? thing : things}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A share, with enough figures to tell the rare from the absent. `bare` suits a narrow chart. */
export function share(part: number, bare = false): string {
  const tail = Math.min(part, 1 - part);
  const held = tail > 0 ? Math.min(Math.max(part * 100, 0.1), 99.9) : part * 100;
  const figure = held.toFixed(tail > 0 && tail < 0.0095 ? 1 : 0);
  if (bare) return figure.replace(/^0\./, ".");
  return `${tail > 0 && tail < 0.0005 ? (part < 0.5 ? "<" : ">") : ""}${figure}%`;
}

export function signed(value: number): string {
  return value
    .toFixed(2)
    .replace(/^-(0\.00)$/, "$1")
    .replace("-", "−");
}

export function clock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function moment(timestamp: string): string {
  return new Date(timestamp).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export function barName(number: number): string {
  return number ? `Bar ${number}` : "Pickup";
}

export function summary(facts: Facts): string {
  return [facts.key ?? "Drums", facts.metre, count(facts.bars, "bar")].join(" · ");
}
