<script lang="ts">
  import type { Job } from "../api/types";
  import { percent } from "../words";

  let { job, asShare = false }: { job: Pick<Job, "label" | "done" | "total">; asShare?: boolean } =
    $props();
</script>

<label class="soft">
  {job.label}: {asShare ? percent(job.done / job.total) : `${job.done} of ${job.total}`}
  <progress value={job.done} max={job.total}></progress>
</label>

<style>
  label {
    display: grid;
    gap: var(--s1);
    width: min(100%, 22rem);
  }
  progress {
    width: 100%;
    accent-color: var(--texture);
  }
</style>
