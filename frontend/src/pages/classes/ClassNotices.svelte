<!-- For the top of any page of a class: says when it is being previewed, or is archived. -->
<script lang="ts">
  import { api } from "../../api/client";
  import { attempt } from "../../ui/toasts.svelte";
  import { type Classroom, classPath } from "./types";

  let { classroom }: { classroom: Classroom } = $props();

  async function stop() {
    const call = { ...classPath(classroom.id), body: { on: false } };
    await api.PUT("/api/classes/{class_id}/preview", call);
    location.assign(`/classes/${classroom.id}/`);
  }
</script>

{#if classroom.previewing}
  <div class="notice row spread">
    <span>
      <strong>You are seeing this as a pupil.</strong>
      Try anything: it is thrown away when you stop, and never reaches the gradebook.
    </span>
    <button class="button primary" onclick={() => attempt(stop)}>Stop previewing</button>
  </div>
{/if}
{#if classroom.archived}
  <p class="notice"><strong>This class is archived.</strong> It can be read, but not changed.</p>
{/if}
