<script lang="ts">
  import ClassNotices from "./ClassNotices.svelte";
  import type { Classroom } from "./types";

  let { initial: classroom }: { initial: Classroom } = $props();
</script>

<div class="page stack">
  <ClassNotices {classroom} />
  <h1>{classroom.title}</h1>
</div>
