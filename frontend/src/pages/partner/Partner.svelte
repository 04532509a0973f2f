<!-- The composer as a partner in a room: choose bars and a part, ask, listen, and take one. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { Playable } from "../../api/types";
  import BarRange from "../../ui/BarRange.svelte";
  import { attempt, toasts } from "../../ui/toasts.svelte";
  import Knob from "../compose/Knob.svelte";
  import OfferCard from "./OfferCard.svelte";
  import type { Offer, Player, Task, Way } from "./types";

  interface Props {
    room: string;
    section: string;
    seq: number;
    length: number;
    bars: [number, number];
    readonly: boolean;
    audition: (changes: Way["changes"]) => Promise<Playable>;
    accept: (changes: Way["changes"]) => unknown;
  }
  let {
    room,
    section,
    seq,
    length,
    bars = $bindable(),
    readonly,
    audition,
    accept,
  }: Props = $props();

  const TASKS: Record<Task, [name: string, does: string]> = {
    continue: ["Continue", "Carry on from what comes before"],
    vary: ["Vary", "The same idea, changed"],
    answer: ["Answer", "Reply to the bars before"],
    countermelody: ["Countermelody", "A second tune at the same time"],
    harmonise: ["Harmonise", "Voices that move with it"],
  };

  let picked = $state<string>();
  let task = $state<Task>();
  let adventure = $state(0.5);
  let take = $state(0);
  let taken = $state("");
  // Ideas hold still while others edit, and are checked again when one is taken.
  let checkedAt = $state(0);

  const path = $derived({ room_id: room, section });
  const players = answer<Player[]>()(
    () => ({ path, seq }),
    ({ path }) => api.GET("/api/rooms/{room_id}/sections/{section}/players", { params: { path } }),
  );
  const player = $derived(players.value?.find(({ id }) => id === picked) ?? players.value?.[0]);

  const question = $derived.by(() => {
    if (!task || !player) return undefined;
    return {
      path,
      query: { task, part: player.id, first: bars[0], last: bars[1], adventure, take },
    };
  });
  const fetchOffers = (params: NonNullable<typeof question>) =>
    api.GET("/api/rooms/{room_id}/sections/{section}/offers", { params });
  const offers = answer<Offer[]>()(
    () => question && { params: question, checkedAt },
    ({ params }) => fetchOffers(params),
  );

  const ask = (wanted: Task) => ([task, checkedAt, taken] = [wanted, seq, ""]);

  async function use(offer: Offer, way: Way) {
    let changes: Way["changes"] | undefined = way.changes;
    if (seq !== checkedAt && offers.question) {
      const now = await data<Offer[]>(fetchOffers(offers.question.params));
      const music = ({ parts, beside }: Offer) => JSON.stringify([parts, beside]);
      const same = now.find((each) => music(each) === music(offer));
      changes = same?.ways.find(({ how }) => how === way.how)?.changes;
    }
    if (!changes) {
      checkedAt = seq;
      return toasts.show("The music has changed since you asked, so here are fresh ideas.");
    }
    await accept(changes);
    [task, taken] = [undefined, offer.title];
  }
</script>

<div class="partner stack">
  <div class="row choice">
    <label class="row">
      <strong>Ideas for</strong>
      <select bind:value={() => player?.id, (id) => (picked = id)}>
        {#each players.value ?? [] as { id, name } (id)}
          <option value={id}>{id === "new" ? "A new part" : name}</option>
        {/each}
      </select>
    </label>
    <BarRange label="Ideas" {bars} {length} onchange={(chosen) => (bars = chosen)} />
    <div class="knob"><Knob bind:value={adventure} /></div>
  </div>
  <div class="tasks" role="group" aria-label="What to ask for">
    {#each Object.entries(TASKS) as [each, [name, does]] (each)}
      <button aria-pressed={task === each} onclick={() => ask(each as Task)}>
        <strong>{name}</strong>
        <small>{does}</small>
      </button>
    {/each}
  </div>
  {#if offers.problem || players.problem}
    <p class="notice error" role="alert">{offers.problem || players.problem}</p>
  {:else if offers.value && player}
    <ul class="kind {player.role}" aria-label="Ideas" aria-busy={offers.busy}>
      {#each offers.value as offer (offer)}
        <OfferCard
          {offer}
          {player}
          {length}
          {audition}
          disabled={readonly || offers.busy}
          onuse={(way) => attempt(() => use(offer, way))}
        />
      {:else}
        <li class="notice">These bars hold too little to work with. Choose more of them.</li>
      {/each}
    </ul>
    <div class="row foot">
      <small class="soft">
        Only you hear these. Grey notes are there already.
        {#if readonly}
          You cannot change this room just now.
        {:else if offers.value[0]?.ways[0]?.how === "replace"}
          {#if !player.written}
            Replacing changes only those bars, and you can then edit their notes.
          {:else if task === "continue" || task === "answer"}
            To go on after your last note, make the section longer first.
          {/if}
        {/if}
      </small>
      <button class="button" onclick={() => ([take, checkedAt] = [take + 1, seq])}>
        <span class="icon swap"></span>More ideas
      </button>
    </div>
  {:else}
    <p class="notice" role="status">
      {#if task}
        <span class="icon spinner"></span> Composing…
      {:else if taken}
        “{taken}” is in the song, credited to Motet's composer. Undo takes it out again.
      {:else}
        Choose a part and some bars, then ask. Nothing changes until you take an idea.
      {/if}
    </p>
  {/if}
</div>

<style>
  .partner {
    gap: var(--s3);
  }
  .choice {
    gap: var(--s3) var(--s4);
  }
  select {
    max-width: 14rem;
  }
  .knob {
    flex: 1 1 16rem;
    max-width: 25rem;
    margin-left: auto;
  }
  .foot small {
    flex: 1 1 16rem;
  }
  .tasks,
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
    gap: var(--s2);
  }
  ul {
    grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr));
    transition: opacity var(--ease);

    &[aria-busy="true"] {
      opacity: 0.6;
    }
  }
  .tasks button {
    display: grid;
    align-content: start;
    padding: var(--s2) var(--s3);
    border-radius: var(--radius);
    background: var(--well);
    line-height: 1.3;

    &:hover {
      background: var(--line);
    }
    &[aria-pressed="true"] {
      background: var(--ink);
      color: var(--paper);
    }
  }
  .tasks small {
    opacity: 0.8;
  }
</style>
