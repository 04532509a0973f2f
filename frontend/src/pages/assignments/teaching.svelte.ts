/** One assignment as its teacher's pages share it. */
import { api, data } from "../../api/client";
import { attempt } from "../../ui/toasts.svelte";
import { watch } from "../classes/live.svelte";
import type { Classroom } from "../classes/types";
import { type Changes, type Results, rulesOf, type Setup, within } from "./types";

export class Teaching {
  setup = $state.raw() as Setup;
  results = $state.raw<Results>();

  /** Changes go one at a time, so that each answer is newer than the last. */
  private queue: Promise<unknown> = Promise.resolve();

  /** Make it while a component starts. */
  constructor(
    readonly classroom: Classroom,
    setup: Setup,
  ) {
    this.setup = setup;
    void attempt(() => this.count());
    const reload = () => this.send(() => api.GET("/api/assignments/{assignment_id}", this.path()));
    watch(() => classroom.id, ["assignments"], reload);
    watch(() => classroom.id, ["assignments", "marks", "class"], this.count);
  }

  get facts() {
    return this.setup.facts;
  }

  get rules() {
    return rulesOf(this.setup.items);
  }

  path<More extends object>(more?: More) {
    return within(this.setup.facts.id, more);
  }

  count = async () => {
    const call = api.GET("/api/assignments/{assignment_id}/results", this.path());
    this.results = await data<Results>(call);
  };

  send(call: () => Parameters<typeof data<Setup>>[0]) {
    const sent = this.queue.then(async () => (this.setup = await data<Setup>(call())));
    this.queue = sent.catch(() => {});
    return sent;
  }

  change(body: Changes) {
    return this.send(() => api.PATCH("/api/assignments/{assignment_id}", { ...this.path(), body }));
  }
}
