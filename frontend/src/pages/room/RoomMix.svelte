<!-- What the room sounds like now, and what had to give to make it fit. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Arrangement, Page, PageQuery, Room } from "../../api/types";
  import Stage from "../../views/Stage.svelte";
  import { barName, count } from "../../words";
  import type { Connection } from "./connection.svelte";

  interface Props {
    room: Room;
    connection: Connection;
    arrangement: Arrangement;
  }

  let { room, connection, arrangement }: Props = $props();

  const mix = $derived(connection.state.mix);
  const section = $derived(arrangement.sections[0]);
  const tempo = $derived(arrangement.tempo ?? Math.round(mix?.song.tempos[0]?.[1] ?? 120));

  function engrave(query: PageQuery) {
    const params = { path: { room_id: room.id }, query };
    return data<Page>(api.GET("/api/rooms/{room_id}/notation", { params }));
  }

  /** An empty box goes back to the fragments' own tempo. */
  function setTempo(input: HTMLInputElement) {
    const wanted = input.value
      ? Math.min(300, Math.max(30, Math.round(input.valueAsNumber)))
      : null;
    input.value = String(wanted ?? tempo);
    connection.edit({ type: "tempo", tempo: wanted });
  }
</script>

{#if mix === undefined}
  <div class="empty"><span class="icon spinner"></span></div>
{:else if mix === null}
  <div class="empty">
    <h2>These fragments would not fit together</h2>
    <p>That is Motet’s fault, and your choices are saved. Undo the last one, or try other bars.</p>
  </div>
{:else if !mix.song.parts.length}
  <div class="empty">
    <h2>{arrangement.shelf.length ? "Now pick a card" : "Start with a song or two"}</h2>
    <p>
      {arrangement.shelf.length
        ? "Try the melody of one song with the texture of another. You will hear it here."
        : "Add songs to the shelf. Then take the melody from one and the texture from another."}
    </p>
  </div>
{:else}
  <div class="stack" aria-busy={connection.state.mixSeq < connection.state.seq}>
    <Stage song={mix.song} flow={mix.flow} {engrave}>
      {#snippet controls()}
        <label class="soft">
          · Tempo
          <input
            type="number"
            inputmode="numeric"
            min="30"
            max="300"
            value={tempo}
            onchange={({ currentTarget }) => setTempo(currentTarget)}
          />
        </label>
      {/snippet}
    </Stage>
    {#if mix.concessions.length || section.first !== "melody"}
      <details class="notice">
        <summary>
          Motet made {count(mix.concessions.length, "adjustment")} to fit these fragments together
        </summary>
        <label>
          When the melody and the rhythm disagree, keep
          <select
            value={section.first}
            onchange={({ currentTarget }) => {
              const first = currentTarget.value === "rhythm" ? "rhythm" : "melody";
              connection.edit({ type: "prefer", section: section.id, first });
            }}
          >
            <option value="melody">every note of the melody</option>
            <option value="rhythm">the exact rhythm</option>
          </select>
        </label>
        <ul>
          {#each mix.concessions as { bar, words }, i (i)}
            <li><strong>{barName(bar)}:</strong> {words}</li>
          {/each}
        </ul>
      </details>
    {/if}
  </div>
{/if}

<style>
  .empty {
    min-height: 24rem;
  }
  label.soft {
    margin-left: -0.3em;
    font-size: var(--small);
    white-space: nowrap;
  }
  input {
    width: 3.9rem;
    min-height: 1.9rem;
    margin-left: var(--s1);
    padding: 0 var(--s1) 0 var(--s2);
    border-color: var(--line);
  }
  details label {
    display: block;
    margin: var(--s3) 0;
  }
</style>
