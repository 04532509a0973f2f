<!-- A class's groups, watched from one page. A pupil sees only their own. -->
<script lang="ts">
  import { tick } from "svelte";
  import { api, data } from "../../api/client";
  import { player } from "../../sound/player.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import GroupCard from "./GroupCard.svelte";
  import { watch } from "./live.svelte";
  import Split from "./Split.svelte";
  import {
    classPath,
    type Classroom,
    type Group,
    type GroupPupil,
    type Groups,
    personPath,
  } from "./types";

  let { classroom }: { classroom: Classroom } = $props();
  const GLANCE_EVERY = 2500; // rooms tell only their own members what happens in them
  const url = "/api/classes/{class_id}/groups";
  const path = $derived(classPath(classroom.id));
  const editable = $derived(classroom.teaches && !classroom.archived);

  let now = $state.raw<Groups>();
  let moving = $state.raw<GroupPupil>();
  let ending = $state.raw<Group | "all">();
  let [asked, shown] = [0, 0];

  /** An answer that a later one has overtaken is dropped. */
  async function show(call: Parameters<typeof data<Groups>>[0]) {
    const turn = ++asked;
    const answer = await data<Groups>(call);
    if (turn > shown) [now, shown] = [answer, turn];
  }

  const refresh = () => show(api.GET(url, path));
  const add = (count: number, deal: boolean) =>
    attempt(() => show(api.POST(url, { ...path, body: { count, deal } })));
  const end = (only?: number) =>
    show(api.DELETE(url, { params: { ...path.params, query: { only } } }));

  async function move(pupil: number, group: number | null) {
    moving = undefined;
    const call = { ...personPath(classroom.id, pupil), body: { group } };
    await attempt(() => show(api.PUT("/api/classes/{class_id}/pupils/{person_id}/group", call)));
    await tick();
    // The keyboard goes on to the next pupil to place, or else follows this one.
    const next = (group && now?.ungrouped.find(({ id }) => id !== pupil)?.id) || pupil;
    document.getElementById(`pupil-${next}`)?.focus({ preventScroll: true });
  }

  void attempt(refresh);
  // svelte-ignore state_referenced_locally
  watch(
    () => classroom.id,
    ["groups", "people", "class"],
    refresh,
    classroom.teaches ? GLANCE_EVERY : undefined,
  );
  player.prepare();
</script>

{#snippet chips(pupils: GroupPupil[])}
  <ul class="row chips">
    {#each pupils as pupil (pupil.id)}
      <li>
        <button
          id="pupil-{pupil.id}"
          class={{ here: pupil.here }}
          aria-label="{editable ? 'Move ' : ''}{pupil.name}{pupil.here ? ', in the room' : ''}"
          disabled={!editable}
          draggable={editable}
          ondragstart={(event) => event.dataTransfer?.setData("text/x-pupil", String(pupil.id))}
          onclick={() => (moving = pupil)}
        >
          {pupil.name}
        </button>
      </li>
    {/each}
  </ul>
{/snippet}

{#if now?.groups.length}
  {#if editable}
    <div class="row spread">
      <p class="soft">
        A filled dot marks who is in their room now. Tap or drag a name to move them.
      </p>
      <div class="row">
        <button class="button" onclick={() => add(1, false)}>
          <span class="icon plus"></span>Add a group
        </button>
        <button class="button" onclick={() => (ending = "all")}>End all groups</button>
      </div>
    </div>
  {/if}
  {#if now.ungrouped.length}
    <section class="notice stack" aria-label="Not in a group">
      <div class="row spread">
        <strong>{count(now.ungrouped.length, "pupil")} without a group</strong>
        {#if editable}
          <button class="button" onclick={() => add(0, true)}>
            <span class="icon shuffle"></span>Share them out
          </button>
        {/if}
      </div>
      {@render chips(now.ungrouped)}
    </section>
  {/if}
  <ul class="cards">
    {#each now.groups as group (group.id)}
      <GroupCard
        {classroom}
        {group}
        ontake={(pupil) => move(pupil, group.id)}
        onend={editable ? () => (ending = group) : undefined}
      >
        {@render chips(group.pupils)}
      </GroupCard>
    {/each}
  </ul>
{:else if now && editable}
  <Split pupils={now.ungrouped.length} onsplit={add} />
{:else if now}
  <div class="card empty">
    <h2>{classroom.teaches ? "This class has no groups" : "You are not in a group yet"}</h2>
    {#if !classroom.archived}<p>
        When your teacher puts you in one, its room will appear here.
      </p>{/if}
  </div>
{/if}

{#if moving && now}
  {const pupil = $derived(moving.id)}
  <Dialog title="Move {moving.name} to" onclose={() => (moving = undefined)}>
    <div class="row">
      {#each now.groups as group (group.id)}
        <button
          class="button"
          aria-pressed={group.pupils.some(({ id }) => id === pupil)}
          onclick={() => move(pupil, group.id)}
        >
          {group.title}<span class="soft">{count(group.pupils.length, "pupil")}</span>
        </button>
      {/each}
      <button class="button quiet" onclick={() => move(pupil, null)}>No group</button>
    </div>
  </Dialog>
{/if}
{#if ending}
  {const group = $derived(ending === "all" ? undefined : ending)}
  <Confirm
    title="End {group?.title ?? 'all groups'}?"
    consequence="You can then put these pupils in new groups. No music is lost: a room that has been used stays under Rooms, for you and for them."
    verb="End"
    action={() => end(group?.id)}
    onclose={() => (ending = undefined)}
  />
{/if}

<style>
  .chips {
    gap: var(--s1);
  }
  .chips button {
    display: flex;
    align-items: center;
    gap: var(--s2);
    min-height: 2.2rem;
    padding: 0 var(--s3);
    border: 1px solid var(--line);
    border-radius: 2rem;
    background: var(--card);
    color: var(--soft);
    font-size: 0.9rem;
  }
  .chips button:disabled {
    cursor: default;
  }
  .chips button::before {
    content: "";
    flex: none;
    width: 0.6rem;
    height: 0.6rem;
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
  }
  .chips .here {
    color: var(--ink);
    font-weight: 600;
  }
  .chips .here::before {
    border-color: var(--good);
    background: var(--good);
  }
</style>
