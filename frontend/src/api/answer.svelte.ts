/** The server's answer to a question that changes as the person turns knobs and clicks. */
import { untrack } from "svelte";

import { reason } from "../ui/toasts.svelte";
import { data, patiently } from "./client";

export class Answer<T, Question = unknown> {
  /** The last answer stays until the next arrives, so that nothing flickers. */
  value = $state.raw<T>();
  /** What `value` answers. */
  question = $state.raw<Question>();
  problem = $state("");
  busy = $state(false);

  private wanted?: Question;

  /** Make it while a component starts. With no question, there is no answer. */
  constructor(
    question: () => Question | undefined,
    private ask: (question: Question) => Parameters<typeof data<T>>[0],
  ) {
    const text = $derived(JSON.stringify(question()));
    $effect(() => {
      this.wanted = text && JSON.parse(text);
      if (!text) [this.value, this.problem] = [undefined, ""];
      else if (!untrack(() => this.busy)) void untrack(() => this.catchUp());
      return () => (this.wanted = undefined);
    });
  }

  /** One request at a time, and only ever for the newest question. */
  private async catchUp() {
    this.busy = true;
    for (let asked; this.wanted && asked !== this.wanted;) {
      const question = (asked = this.wanted);
      try {
        const value = await patiently(() => data<T>(this.ask(question)));
        if (this.wanted) [this.value, this.question, this.problem] = [value, question, ""];
      } catch (error) {
        if (this.wanted === question) [this.value, this.problem] = [undefined, reason(error)];
      }
    }
    this.busy = false;
  }
}

/** Lets the caller name the answer's shape, and leaves the question's to be inferred. */
export function answer<T>() {
  return <Question>(...how: ConstructorParameters<typeof Answer<T, Question>>) =>
    new Answer<T, Question>(...how);
}
