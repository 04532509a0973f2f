<!-- A class list, pasted or from a file, checked and then turned into accounts. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import DropZone from "../../ui/DropZone.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import type { Office } from "./office.svelte";
  import RosterCheck from "./RosterCheck.svelte";
  import { classPath, type Roster, type RosterChoice } from "./types";

  let { office, onclose }: { office: Office; onclose: () => void } = $props();
  let pasted = $state("");
  let file = new Blob();
  let roster = $state.raw<Roster>();
  let added = $state.raw<number[]>();
  let problem = $state("");
  let busy = $state(false);

  async function step(work: () => Promise<void>) {
    [busy, problem] = [true, ""];
    await work().catch((error) => (problem = reason(error)));
    busy = false;
  }

  function read(list: Blob, query: RosterChoice = {}) {
    const form = new FormData();
    form.append("file", (file = list), "list");
    const params = { ...classPath(office.id).params, query };
    return step(async () => {
      roster = await data<Roster>(
        api.POST("/api/classes/{class_id}/roster", { params, body: form as never }),
      );
    });
  }

  function add(names: string[]) {
    return step(async () => {
      const call = api.POST("/api/classes/{class_id}/pupils", {
        ...classPath(office.id),
        body: { names },
      });
      added = (await data<{ ids: number[] }>(call)).ids;
      await office.loadPeople();
    });
  }
</script>

<Dialog
  title={added
    ? `${count(added.length, "pupil")} added`
    : roster
      ? "Check the names"
      : "Add pupils"}
  wide={!added}
  {onclose}
>
  {#if problem}<p class="notice error" role="alert">{problem}</p>{/if}
  {#if added}
    <p>Each has a login card with a username and password, which is all that they need.</p>
    <div class="row end">
      <button class="button" onclick={onclose}>Later</button>
      <a class="button primary" href="/classes/{office.id}/cards/?only={added.join()}">
        <span class="icon printer"></span>Print their login cards
      </a>
    </div>
  {:else if roster}
    <RosterCheck
      {roster}
      {busy}
      onchoose={(query) => read(file, query)}
      onback={() => (roster = undefined)}
      onadd={add}
    />
  {:else}
    <DropZone
      title="Choose a class list, or drop it here"
      hint="An Excel (.xlsx) or CSV file. Only the names are kept."
      onfiles={([first]) => first && read(first)}
    />
    <div class="field">
      <label for="names">Or type or paste names, one on each line</label>
      <textarea
        id="names"
        rows="9"
        bind:value={pasted}
        placeholder="Clara Schumann&#10;Joplin, Scott"></textarea>
    </div>
    <div class="row end">
      <!-- The byte order mark leaves no doubt about the encoding. -->
      <button
        class="button primary"
        disabled={busy || !pasted.trim()}
        onclick={() => read(new Blob(["\ufeff", pasted]))}
      >
        {#if busy}<span class="icon spinner"></span>{/if}Check the names
      </button>
    </div>
  {/if}
</Dialog>
