<!-- One group: who is in it, what its song is like, and what has just happened. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import { roomPath } from "../../api/rooms";
  import type { Mix, Playable } from "../../api/types";
  import Listen from "../../views/Listen.svelte";
  import { moment } from "../../words";
  import type { Classroom, Group, GroupChange } from "./types";

  interface Props {
    classroom: Classroom;
    group: Group;
    ontake: (pupil: number) => void;
    onend?: () => void;
    children: Snippet;
  }
  let { classroom, group, ontake, onend, children }: Props = $props();
  let over = $state(false);

  const recent = answer<GroupChange[]>()(
    () => (classroom.teaches && group.seq ? { seq: group.seq } : undefined),
    () => {
      const path = { class_id: classroom.id, group_id: group.id };
      return api.GET("/api/classes/{class_id}/groups/{group_id}/activity", { params: { path } });
    },
  );
  const here = $derived(group.pupils.filter((pupil) => pupil.here).length);
  const changed = $derived.by(() => {
    const minutes = Math.floor((Date.now() - Date.parse(group.updated)) / 60_000);
    return minutes < 1 ? "just now" : minutes < 60 ? `${minutes} min ago` : moment(group.updated);
  });

  async function song(): Promise<Playable> {
    const call = api.GET("/api/rooms/{room_id}/mix", roomPath(group.room));
    const mix = await data<Mix>(call);
    if (!mix.song.parts.length) throw new Error(`${group.title} has nothing to hear yet.`);
    return mix.song;
  }

  function hover(event: DragEvent) {
    over = !!event.dataTransfer?.types.includes("text/x-pupil");
    if (over) event.preventDefault();
  }

  function drop(event: DragEvent) {
    over = false;
    ontake(Number(event.dataTransfer?.getData("text/x-pupil")));
  }
</script>

<li
  class={["card", { over }]}
  aria-label={group.title}
  ondragover={hover}
  ondragleave={() => (over = false)}
  ondrop={drop}
>
  <header>
    <div>
      <h2 class="clip">{group.title}</h2>
      <p class="soft">
        {group.pupils.length ? `${here} of ${group.pupils.length} here` : "Nobody in it yet"} ·
        {group.seq ? `changed ${changed}` : "not started"}
      </p>
    </div>
    {#if group.seq}<Listen what={group.title} load={song} />{/if}
  </header>
  {@render children()}
  <ol aria-label="Latest changes">
    {#each recent.value ?? [] as change (change.seq)}
      <li class="clip soft"><strong>{change.name}</strong> {change.words}</li>
    {/each}
  </ol>
  <footer class="row spread">
    <a
      class={["button", { primary: !classroom.teaches }]}
      href="/classes/{classroom.id}/groups/{group.id}/"
    >
      Open the room<span class="icon arrow"></span>
    </a>
    {#if onend}<button class="button quiet soft" aria-label="End {group.title}" onclick={onend}>
        End
      </button>{/if}
  </footer>
</li>

<style>
  .card {
    display: grid;
    grid-template: auto auto 1fr auto / minmax(0, 1fr);
    gap: var(--s3);
  }
  .over {
    outline: 2.5px dashed var(--focus);
  }
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: var(--s2);
  }
  h2 {
    line-height: 1.3;
  }
  p,
  ol {
    font-size: var(--small);
  }
</style>
