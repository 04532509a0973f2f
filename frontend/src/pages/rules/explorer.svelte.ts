/** What a person is looking at in a style. It is kept in the address, to link to and go back to. */
import { SvelteURLSearchParams } from "svelte/reactivity";

import { api, data, patiently, pause } from "../../api/client";
import type { Knobs, Scope, Style, StyleChanges } from "../../api/types";
import { toasts } from "../../ui/toasts.svelte";

export const SCOPES: Record<Scope, string> = { chords: "One at a time", sequences: "What follows" };
export const CHARTS = ["svg", "csv", "json"] as const;

export type Knob = Exclude<keyof Knobs, "scope">;
type Name = Knob | "view" | "scope" | "rule" | "context" | "cell" | "with" | "against";
export type Changes = Partial<Record<Name, string | number | null>>;

export class Explorer {
  style: Style;
  /** Whether to label things as the paper does, by numbers. */
  raw = $state(false);

  private address = new SvelteURLSearchParams(location.search);
  private following = false;

  constructor(
    initial: Style,
    private usual: Knobs,
    /** The difficulty knob's stops. */ readonly stops: number[],
  ) {
    this.style = $state.raw(initial);
    void this.follow();
  }

  get(name: Name): string | undefined {
    return this.address.get(name) ?? undefined;
  }

  get ref() {
    return this.style.ref;
  }

  get knobs() {
    const knob = (name: Knob) => Number(this.get(name) ?? this.usual[name]);
    return {
      scope: (this.get("scope") === "sequences" ? "sequences" : "chords") as Scope,
      difficulty: knob("difficulty"),
      satisfaction: knob("satisfaction"),
      deviation: knob("deviation"),
      seed: knob("seed"),
    };
  }

  /** A small change, which Back passes over. */
  adjust(changes: Changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) this.address.delete(name);
      else this.address.set(name, String(value));
    }
    history.replaceState(null, "", `?${this.address}`);
  }

  go(changes: Changes) {
    history.pushState(null, "", location.href);
    this.adjust(changes);
  }

  open(rule: string | null, more: Changes = {}) {
    this.go({ rule, context: null, cell: null, ...more });
  }

  /** After Back or Forward. */
  readAddress() {
    const gone = Object.fromEntries([...this.address.keys()].map((name) => [name, null]));
    this.adjust({ ...gone, ...Object.fromEntries(new SvelteURLSearchParams(location.search)) });
  }

  async change(changes: Partial<StyleChanges>) {
    const body = { title: null, shared: null, learning: null, ...changes };
    this.style = await data<Style>(api.PATCH("/api/styles/{ref}", { ...this.path, body }));
    void this.follow();
  }

  private get path() {
    return { params: { path: { ref: this.ref } } };
  }

  private async follow() {
    if (this.following) return;
    this.following = true;
    try {
      while (this.style.state === "learning") {
        await pause(500);
        const before = this.style;
        const now = await patiently(() => data<Style>(api.GET("/api/styles/{ref}", this.path)));
        if (this.style === before) this.style = now; // or a change has overtaken it
      }
    } catch {
      toasts.show("This style is no longer open to you.");
    }
    this.following = false;
  }
}
