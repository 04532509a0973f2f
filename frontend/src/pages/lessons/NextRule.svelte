<!-- The end of a personal lesson so far: the three knobs, and the ask for another rule. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Playable } from "../../api/types";
  import { localStore } from "../../storage";
  import { reason } from "../../ui/toasts.svelte";
  import Listen from "../../views/Listen.svelte";
  import Knobs from "../rules/Knobs.svelte";
  import { nth } from "./nth";
  import type { Sitting } from "./sitting.svelte";
  import { lessonPath, type NextRule, type Pace } from "./types";

  let { sitting, pace, stops }: { sitting: Sitting; pace: Pace; stops: number[] } = $props();

  // svelte-ignore state_referenced_locally
  let knobs: Pace = $state({ ...pace, ...JSON.parse(localStore()?.getItem("motet pace") ?? "{}") });
  let busy = $state(false);
  let note = $state("");

  function student() {
    const params = { path: { ref: sitting.lesson.ref }, query: knobs };
    return data<Playable>(api.GET("/api/lessons/{ref}/student", { params }));
  }

  async function ask() {
    [busy, note] = [true, ""];
    localStore()?.setItem("motet pace", JSON.stringify(knobs));
    try {
      const request = { ...lessonPath(sitting.lesson.ref), body: knobs };
      const { satisfied, lesson } = await data<NextRule>(
        api.POST("/api/lessons/{ref}/next", request),
      );
      if (satisfied) {
        note =
          "Well done: at this pace, no rule tells your writing from the real music. Turn up difficulty or satisfaction to go further.";
      } else {
        sitting.lesson = lesson;
        sitting.go(
          nth(
            lesson.screens.filter(({ stage }) => stage === "learn"),
            -1,
          ),
        );
      }
    } catch (error) {
      note = reason(error);
    }
    busy = false;
  }
</script>

<section class="card" aria-label="Your next rule">
  <div class="stack">
    <h2>What should you learn next?</h2>
    <p class="soft">
      Motet compares your last three phrases with {sitting.lesson.music}, and picks the rule on
      which you differ most. The knobs set your pace.
    </p>
    <div>
      <button class="button large primary" disabled={busy} onclick={ask}>
        <span class="icon {busy ? 'spinner' : 'sparkles'}"></span>Find my next rule
      </button>
    </div>
    <p role="status" class={note ? "notice" : "unseen"}>{note}</p>
  </div>
  <div class="stack">
    <Knobs {knobs} {stops} onturn={(name, value) => (knobs[name] = value)} />
    <p class="student">
      <Listen what="Motet’s student" load={student} />Hear how Motet’s own student writes this
      phrase, with the knobs as they are.
    </p>
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: var(--s4) var(--s6);
  }
  .student {
    display: flex;
    align-items: center;
    gap: var(--s3);
    font-size: 0.93rem;
  }
</style>
