<!-- The ready courses, which anyone can take, and a person's own lessons. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import DeleteLesson from "./DeleteLesson.svelte";
  import { copyLesson } from "./making";
  import Personal from "./Personal.svelte";
  import Tile from "./Tile.svelte";
  import type { Card, Catalogue } from "./types";

  let { initial }: { initial: Catalogue } = $props();
  let catalogue = $derived(initial);
  let using = $state.raw<Card>();

  const refresh = async () => (catalogue = await data<Catalogue>(api.GET("/api/lessons")));

  function use({ ref }: Card, classId: string | null) {
    void attempt(async () => {
      const copy = await copyLesson(ref, classId);
      location.assign(`/lessons/${copy}/${classId ? "" : "edit/"}`);
    });
  }
</script>

<svelte:window onpageshow={({ persisted }) => persisted && refresh()} />

{#snippet teach(card: Card)}
  {#if catalogue.teaching.length && !card.personal}
    <button
      class="button quiet soft"
      aria-label="Teach {card.title}"
      onclick={() => (using = card)}
    >
      Teach it
    </button>
  {/if}
{/snippet}

<div class="page stack">
  <header class="hero">
    <h1>Hear a rule.<br />Then <em>use it</em>.</h1>
    <p>
      Short lessons on what real music does. Listen, answer, write a little, and get feedback on
      every note. Your work is saved as you go.
    </p>
  </header>

  {#if catalogue.mine.length}
    <h2>Your lessons</h2>
    <ul class="cards">
      {#each catalogue.mine as card (card.ref)}
        <Tile {card}>{@render teach(card)}<DeleteLesson {card} ondeleted={refresh} /></Tile>
      {/each}
    </ul>
  {/if}

  {#each catalogue.courses as course (course.title)}
    <div class="course">
      <h2>{course.title}</h2>
      <p class="soft">{course.blurb}</p>
    </div>
    <ol class="cards" aria-label={course.title}>
      {#each course.lessons as card, i (card.ref)}
        <Tile {card} number={i + 1}>{@render teach(card)}</Tile>
      {/each}
    </ol>
  {/each}

  <Personal latest={catalogue.mine.find(({ personal }) => personal)} />
  <p class="soft">
    To make a lesson from the rules of any music, open a style under <a href="/rules/">Rules</a> and
    press <b>Make a lesson</b>.
  </p>
</div>

{#if using}
  {const card = $derived(using)}
  <Dialog title="Teach “{card.title}”" onclose={() => (using = undefined)}>
    <p class="soft">The class gets a copy, which you can edit and lead live.</p>
    {#each catalogue.teaching as { id, title } (id)}
      <button class="button primary" onclick={() => use(card, id)}>
        <span class="clip">Give it to {title}</span>
      </button>
    {/each}
    <button class="button" onclick={() => use(card, null)}>Edit a copy of my own first</button>
  </Dialog>
{/if}

<style>
  .hero {
    margin-bottom: 0;
  }
  .course {
    margin-top: var(--s4);

    h2 {
      font-size: 1.6rem;
    }
  }
</style>
