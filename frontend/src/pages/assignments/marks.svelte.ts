/** Some marks being given: each shows at once, and is saved in its turn. */
import { api, data, patiently } from "../../api/client";
import { attempt } from "../../ui/toasts.svelte";
import { watch } from "../classes/live.svelte";
import type { Teaching } from "./teaching.svelte";
import type { Mark } from "./types";

export type Given = { points?: number; comment?: string };
type Call = Parameters<typeof data<Mark[]>>[0];

export class Marks {
  all = $state.raw<Mark[]>();

  private queue: Promise<unknown> = Promise.resolve();
  private unsaved = 0;

  /** Make it while a component starts. */
  constructor(
    private teaching: Teaching,
    private load: () => Call,
  ) {
    void attempt(this.refresh);
    watch(() => teaching.classroom.id, ["assignments", "marks", "class"], this.refresh);
  }

  give(mark: Mark, given: Given) {
    const same = ({ item, person }: Mark) => item === mark.item && person === mark.person;
    const settled = given.points !== undefined && {
      confirmed: true,
      overridden: !!mark.answer && given.points !== mark.answer.suggested,
    };
    this.all = this.all?.map((each) => (same(each) ? { ...each, ...given, ...settled } : each));
    const path = this.teaching.path({ item_id: mark.item, person_id: mark.person });
    const call = { ...path, body: { attempt: mark.attempt, ...given } };
    return this.save(() =>
      api.PUT("/api/assignments/{assignment_id}/items/{item_id}/marks/{person_id}", call),
    );
  }

  confirm(item_id: number) {
    const attempts = Object.fromEntries(
      (this.all ?? []).map((mark) => [mark.person, mark.attempt]),
    );
    const call = { ...this.teaching.path({ item_id }), body: { attempts } };
    return this.save(() =>
      api.POST("/api/assignments/{assignment_id}/items/{item_id}/marks", call),
    );
  }

  private async save(call: () => Promise<unknown>) {
    this.unsaved++;
    await (this.queue = this.queue.then(() => attempt(() => patiently(call))));
    if (!--this.unsaved) await attempt(this.refresh);
  }

  /** An answer that set out before the last mark was given would undo it on the page. */
  private refresh = async () => {
    const queue = this.queue;
    const all = await data<Mark[]>(this.load());
    if (!this.unsaved && queue === this.queue) this.all = all;
  };
}
