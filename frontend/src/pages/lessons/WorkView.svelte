<!-- Someone's writing as it stood, with its marked notes. Nothing here can change it. -->
<script lang="ts">
  import { count } from "../../words";
  import Faults from "./Faults.svelte";
  import Paper from "./Paper.svelte";
  import type { WrittenWork } from "./types";

  let { work }: { work: WrittenWork } = $props();
  const { manuscript, feedback, exercise } = $derived(work);
  const errors = $derived(feedback.faults.filter(({ error }) => error).length);
</script>

<section class="stack" aria-label={exercise.title}>
  <p>
    <b>
      {errors ? count(errors, "error") : "No errors"}{feedback.blanks
        ? `, and ${count(feedback.blanks, "note")} not written`
        : ""}.
    </b>
    <span class="soft">{exercise.prompt} The square notes were given.</span>
  </p>
  <Paper
    {manuscript}
    pitch={manuscript.phrase.pitch}
    faults={feedback.faults}
    byEar={work.by_ear}
  />
  <Faults faults={feedback.faults} phrase={manuscript.phrase} most={Infinity} />
</section>
