<!-- A class's lessons: to take, or for its teachers to add, hide and follow. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { watch } from "../classes/live.svelte";
  import { classPath, type Classroom } from "../classes/types";
  import AddLessons from "./AddLessons.svelte";
  import DeleteLesson from "./DeleteLesson.svelte";
  import Personal from "./Personal.svelte";
  import Tile from "./Tile.svelte";
  import { type Card, type ClassLessons, lessonPath } from "./types";

  let { classroom }: { classroom: Classroom } = $props();
  const manages = $derived(classroom.teaches && !classroom.archived);

  let changes = $state(0);
  let adding = $state(false);
  const refresh = async () => changes++;
  const listing = answer<ClassLessons>()(
    () => ({ id: classroom.id, changes }),
    ({ id }) => api.GET("/api/classes/{class_id}/lessons", classPath(id)),
  );
  watch(() => classroom.id, ["lessons"], refresh);

  function hide({ ref, hidden }: Card) {
    const request = { ...lessonPath(ref), body: { hidden: !hidden } };
    void attempt(() => api.PATCH("/api/lessons/{ref}", request).then(refresh));
  }
</script>

{#snippet add()}
  <button class="button primary" onclick={() => (adding = true)}>
    <span class="icon plus"></span>Add lessons
  </button>
{/snippet}

<section class="stack" aria-label="Lessons">
  <header class="row">
    <h2>Lessons</h2>
    {#if classroom.teaches && listing.value?.lessons.length}
      <a class="button" href="/lessons/progress/{classroom.id}/">
        <span class="icon chart-column"></span>Progress
      </a>
    {/if}
    {#if manages && listing.value?.lessons.length}{@render add()}{/if}
  </header>
  <Answered answer={listing}>
    {#snippet children({ lessons, personal })}
      {const live = $derived(lessons.find((card) => card.live))}
      {#if live}
        <p class="notice live row spread" role="status">
          <b class="row"><span class="icon radio"></span>“{live.title}” is live now.</b>
          <a class="button primary" href="/lessons/{live.ref}/">
            {classroom.teaches ? "Lead it" : "Join in"}
          </a>
        </p>
      {/if}
      {#if lessons.length}
        <ol class="cards">
          {#each lessons as card (card.ref)}
            <Tile {card}>
              {#if manages}
                {const verb = $derived(card.hidden ? "Show" : "Hide")}
                <a
                  class="button quiet"
                  href="/lessons/{card.ref}/edit/"
                  aria-label="Edit {card.title}"
                >
                  Edit
                </a>
                <button
                  class="button quiet"
                  aria-label="{verb} {card.title}"
                  onclick={() => hide(card)}
                >
                  {verb}
                </button>
                <DeleteLesson {card} ondeleted={refresh} />
              {/if}
            </Tile>
          {/each}
        </ol>
      {:else if classroom.teaches}
        <div class="card empty">
          <h3>No lessons yet</h3>
          <p>
            Six ready lessons teach beginners by ear, and ten teach harmony from Bach’s chorales.
            You can edit any of them.
          </p>
          {#if manages}{@render add()}{/if}
        </div>
      {:else}
        <div class="card empty">
          <h3>No lessons yet</h3>
          <p>When your teacher sets one, it will appear here.</p>
          <a class="button" href="/lessons/">Try a ready lesson</a>
        </div>
      {/if}
      {const writes = $derived(lessons.some((card) => !card.by_ear && !card.hidden))}
      {#if writes && classroom.teaches}
        <p class="soft">
          While the class has a lesson with notation, its pupils are also offered a personal lesson
          on Bach. <b>Progress</b> shows which rule each has reached.
        </p>
      {:else if (writes || personal) && !classroom.teaches && !classroom.archived}
        <Personal latest={personal} classId={classroom.id} />
      {/if}
    {/snippet}
  </Answered>
</section>

{#if adding}
  <AddLessons classId={classroom.id} onclose={() => ((adding = false), refresh())} />
{/if}

<style>
  h2 {
    margin-right: auto;
  }
  .live {
    background: color-mix(in oklab, var(--melody) 13%, var(--card));
  }
</style>
