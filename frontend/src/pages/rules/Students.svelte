<!-- What the student writes before and after a rule, and once it knows them all. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Knobs, Step, Writing as Shape } from "../../api/types";
  import { count } from "../../words";
  import type { Explorer } from "./explorer.svelte";
  import Writing from "./Writing.svelte";

  interface Props {
    explorer: Explorer;
    steps: Step[];
    /** The knobs that gave these steps, which may have been turned since. */
    taught: Knobs;
    rule?: string;
  }
  let { explorer, steps, taught, rule }: Props = $props();
  const { ref, knobs } = $derived(explorer);
  const place = $derived(steps.findIndex(({ id }) => id === rule));
  let take = $state(0);

  function student(bars: number, rules: () => number | false) {
    return answer<Shape>()(
      () => {
        const [upto, { deviation, seed }] = [rules(), knobs];
        return upto === false ? undefined : { ...taught, deviation, seed, upto, bars, take };
      },
      (query) => api.GET("/api/styles/{ref}/student", { params: { path: { ref }, query } }),
    );
  }

  const before = student(4, () => place >= 0 && place);
  const after = student(4, () => place >= 0 && place + 1);
  const all = student(8, () => steps.length);
</script>

<section class="card stack" aria-label="The student">
  <header class="row spread">
    <div>
      <h2>Hear the student learn</h2>
      <p class="soft">
        It knows only the rules that it has been taught, and leaves the rest to chance.
      </p>
    </div>
    <button class="button" onclick={() => take++}>
      <span class="icon swap"></span>Write again
    </button>
  </header>
  {#if place >= 0}
    <div class="pair">
      <Writing writing={before} title="Before rule {place + 1}" />
      <Writing writing={after} title="After rule {place + 1}" />
    </div>
  {/if}
  <Writing writing={all} title="After {count(steps.length, 'rule')}, the whole trace" />
</section>

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: var(--s3);
  }
</style>
