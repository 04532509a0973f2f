<!-- A pupil's writing as it now stands, ready to hand in. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import WorkView from "../lessons/WorkView.svelte";
  import { within, type WritingSoFar } from "./types";

  let { assignment, handIn }: { assignment: string; handIn: () => Promise<void> } = $props();
  let looks = $state(0);
  let busy = $state(false);

  const writing = answer<WritingSoFar>()(
    () => ({ looks }),
    () => api.GET("/api/assignments/{assignment_id}/writing", within(assignment)),
  );

  async function send() {
    busy = true;
    await attempt(handIn);
    busy = false;
  }
</script>

<svelte:window onfocus={() => looks++} onpageshow={() => looks++} />

<section class="card">
  <Answered answer={writing}>
    {#snippet children({ exercise, work })}
      <header class="row spread">
        <div>
          <h2>{work ? "Your writing so far" : "You have not begun yet"}</h2>
          <p class="soft">
            Write it in the lesson “{exercise.lesson}”, then come back to hand it in.
          </p>
        </div>
        <div class="row">
          <a
            class={["button", { primary: !work }]}
            href={exercise.link.replace("#", `?for=${assignment}#`)}
          >
            <span class="icon pen"></span>Open the exercise
          </a>
          {#if work}<button class="button primary" disabled={busy} onclick={send}>
              Hand this in
            </button>{/if}
        </div>
      </header>
      {#if work}<WorkView {work} />{/if}
    {/snippet}
  </Answered>
</section>
