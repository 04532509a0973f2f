/** A lesson as its teacher changes it. It is saved shortly after each change. */
import { api, data, patiently } from "../../../api/client";
import { reason } from "../../../ui/toasts.svelte";
import { lessonPath, type Plan, type Workbench } from "../types";

const QUIET = 400; // milliseconds without a change

/** Answers are filed under ids, so a new question or option must never reuse an old one. */
export function newId(): string {
  return Math.random().toString(36).slice(2, 12);
}

export class Draft {
  plan: Plan;
  problem = $state("");
  private saved: string;
  private version: number;
  private busy = false;

  /** Make it while a component starts. */
  constructor(
    readonly ref: string,
    bench: Workbench,
  ) {
    this.plan = $state(bench.plan);
    this.saved = $state(JSON.stringify(bench.plan));
    this.version = bench.version;
    $effect(() => {
      if (this.text === this.saved) return void (this.problem = "");
      const timer = setTimeout(() => this.save(), QUIET);
      return () => clearTimeout(timer);
    });
  }

  private get text() {
    return JSON.stringify(this.plan);
  }

  get unsaved(): boolean {
    return this.text !== this.saved;
  }

  /** If the plan changes meanwhile, the effect above comes round again. */
  private async save() {
    if (this.busy) return;
    this.busy = true;
    const text = this.text;
    const request = {
      ...lessonPath(this.ref),
      body: { plan: JSON.parse(text), version: this.version },
    };
    try {
      this.version = await patiently(() =>
        data<number>(api.PUT("/api/lessons/{ref}/plan", request)),
      );
      [this.saved, this.problem, this.busy] = [text, "", false];
    } catch (error) {
      [this.problem, this.busy] = [reason(error).replace(/^\w+: Value error, /, ""), false];
      if (text !== this.text) void this.save();
    }
  }
}
