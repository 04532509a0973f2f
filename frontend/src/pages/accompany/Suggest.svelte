<!-- The library's best fits for one slot. Each can be heard in its section, by this person alone. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import { roomPath } from "../../api/rooms";
  import type { Kind, Source } from "../../api/types";
  import { KINDS } from "../../kinds";
  import Answered from "../../ui/Answered.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { percent, signed } from "../../words";
  import { Audition } from "./audition.svelte";
  import SuggestionRow from "./SuggestionRow.svelte";
  import type { Suggestion, Suggestions } from "./types";

  interface Props {
    room: string;
    section: string;
    kind: Kind;
    /** The room's latest edit. */
    seq: number;
    onplace: (source: Source, also: { kind: Kind; source: Source }[]) => void;
    onclose: () => void;
  }
  let { room, section, kind, seq, onplace, onclose }: Props = $props();

  // The list keeps still while others edit, until its owner asks again.
  let page = $state(0);
  let round = $state(0);
  const found = answer<Suggestions>()(
    () => ({ section, kind, page, round }),
    ({ section, kind, page }) => {
      const params = { ...roomPath(room).params, query: { section, kind, page } };
      return api.GET("/api/rooms/{room_id}/suggestions", { params });
    },
  );
  const audition = new Audition(() => ({ room, section }));
  const name = $derived(KINDS[kind].name.toLowerCase());
  const keyOf = ({ slots }: Suggestion) => JSON.stringify(slots);

  function place({ slots }: Suggestion) {
    const { [kind]: source, ...others } = slots;
    const also = Object.entries(others).map(([kind, source]) => ({ kind: kind as Kind, source }));
    if (source) onplace(source, also);
    onclose();
  }
</script>

<Dialog title="Suggestions for the {name}" wide {onclose}>
  <div class="found kind {kind}">
    <Answered answer={found}>
      {#snippet children({ order, best })}
        {#if best.length}
          <p class="soft">{order} Only you hear them until you use one.</p>
          <ol aria-label="Suggestions, best first">
            {#each best as suggestion (keyOf(suggestion))}
              <SuggestionRow
                {kind}
                {suggestion}
                status={audition.status(keyOf(suggestion))}
                onlisten={() => audition.toggle(keyOf(suggestion), suggestion.slots)}
                onuse={() => place(suggestion)}
              />
            {/each}
          </ol>
        {:else}
          <p class="notice">
            Nothing {page ? "more " : ""}in the library would change this section’s {name}. Add
            songs to your library or the shelf, and they are searched too.
          </p>
        {/if}
      {/snippet}
    </Answered>
  </div>
  {#if found.value}
    {const { basis, now } = $derived(found.value)}
    <div class="row spread">
      <button class="button" onclick={() => audition.toggle("now", {})}>
        <span class="icon {audition.status('now')}"></span>As it is now{#if now !== null}: {basis ===
          "flow"
            ? signed(now)
            : percent(now)}{/if}
      </button>
      <div class="row">
        {#if seq > found.value.seq}
          <button class="button" onclick={() => ([page, round] = [0, round + 1])}>
            <span class="icon repeat"></span>The song has changed: look again
          </button>
        {/if}
        {#if page}<button class="button" onclick={() => (page -= 1)}>Back</button>{/if}
        {#if found.value.more}
          <button class="button" onclick={() => found.busy || (page += 1)}>
            <span class="icon {found.busy ? 'spinner' : 'wand'}"></span>Show others
          </button>
        {/if}
      </div>
    </div>
  {/if}
</Dialog>

<style>
  .found {
    margin-inline: calc(-1 * var(--s1));
    padding-inline: var(--s1);
    overflow-y: auto;
  }
  .soft {
    font-size: 0.93rem;
  }
</style>
