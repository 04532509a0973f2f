<!-- One pupil's extension, resubmission, receipts and marks. -->
<script lang="ts">
  import { api } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import Moment from "./Moment.svelte";
  import PupilWork from "./PupilWork.svelte";
  import Receipts from "./Receipts.svelte";
  import type { Teaching } from "./teaching.svelte";
  import type { PupilResult } from "./types";

  interface Props {
    teaching: Teaching;
    pupil: PupilResult;
    onclose: () => void;
  }
  let { teaching, pupil, onclose }: Props = $props();
  const { facts, items } = $derived(teaching.setup);
  const { standing, receipts, reopened } = $derived(pupil);
  const zone = $derived(teaching.classroom.time_zone);

  async function allow(body: { extension?: string | null; reopened?: boolean }) {
    const call = { ...teaching.path({ person_id: pupil.person }), body };
    await api.PATCH("/api/assignments/{assignment_id}/pupils/{person_id}", call);
    await teaching.count();
  }
</script>

<Dialog title={pupil.name} wide={!!receipts.length} {onclose}>
  <div class="row spread">
    {#if facts.due}
      <Moment
        label="Extension until"
        value={standing.extended ? standing.due : null}
        {zone}
        onchange={(extension) => allow({ extension })}
      />
    {:else}
      <p class="soft">There is no due date, so nobody needs an extension.</p>
    {/if}
    {#if receipts.length}
      <button class="button" onclick={() => attempt(() => allow({ reopened: !reopened }))}>
        <span class="icon undo"></span>{reopened ? "Close it again" : "Let them hand in again"}
      </button>
    {/if}
  </div>
  {#if facts.revealed && facts.kind === "rules" && (receipts.length || !facts.accepts_late)}
    <p class="notice">The rubric is out, so {pupil.name} may already have seen it.</p>
  {/if}
  {#if receipts.length}
    <Receipts assignment={facts.id} {items} {receipts} {zone} />
    <PupilWork {teaching} {pupil} />
  {/if}
  <div class="row end"><button class="button primary" onclick={onclose}>Done</button></div>
</Dialog>
