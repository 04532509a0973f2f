/** The proposals for one wish. They are fetched in turn, so each is shown as soon as it is made. */
import { api, data, patiently } from "../../api/client";
import { reason } from "../../ui/toasts.svelte";
import type { Offer, Take, Wish } from "./types";

export interface Proposal {
  take: Take;
  offer: Offer;
}

export class Proposals {
  /** The last wish's stay until the first of the next arrives, so that the music need not stop. */
  found = $state.raw<Proposal[]>([]);
  done = $state(0);
  total = $state(0);
  busy = $state(false);
  problem = $state("");

  private round = 0;

  async ask(wish: Wish) {
    const round = ++this.round;
    [this.busy, this.done, this.problem] = [true, 0, ""];
    try {
      const params = { query: wish };
      const takes = await patiently(() => data<Take[]>(api.GET("/api/accompaniments", { params })));
      const found: Proposal[] = [];
      for (const take of takes) {
        if (round !== this.round) return;
        this.total = takes.length;
        const offer = await patiently(() =>
          data<Offer>(api.GET("/api/accompaniments/take", { params: { query: take } })),
        );
        if (round !== this.round) return;
        // A plain tune may leave two takes in one style no room to differ.
        const notes = JSON.stringify(offer.song);
        if (!found.some((other) => JSON.stringify(other.offer.song) === notes)) {
          found.push({ take, offer });
        }
        [this.found, this.done] = [[...found], take.number + 1];
      }
    } catch (error) {
      if (round === this.round) [this.found, this.problem] = [[], reason(error)];
    }
    if (round === this.round) this.busy = false;
  }

  stop() {
    this.round += 1;
    this.busy = false;
  }
}
