<!-- What was handed in, exactly as it was. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { Page, PageQuery } from "../../api/types";
  import Answered from "../../ui/Answered.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Stage from "../../views/Stage.svelte";
  import WorkView from "../lessons/WorkView.svelte";
  import { type Copy, type Item, within } from "./types";

  let { assignment, handIn, items }: { assignment: string; handIn: string; items: Item[] } =
    $props();
  const copy = answer<Copy>()(
    () => within(assignment, { hand_in_id: handIn }),
    (call) => api.GET("/api/assignments/{assignment_id}/hand-ins/{hand_in_id}", call),
  );

  function engrave(query: PageQuery) {
    const params = { ...within(assignment, { hand_in_id: handIn }).params, query };
    const path = "/api/assignments/{assignment_id}/hand-ins/{hand_in_id}/notation";
    return data<Page>(api.GET(path, { params }));
  }
</script>

<Answered answer={copy}>
  {#snippet children({ answers, mashup, writing })}
    {#if writing}<WorkView work={writing} />{/if}
    {#if mashup}
      <header class="row spread">
        <h2>{mashup.title}</h2>
        <DownloadMenu url="/api/assignments/{assignment}/hand-ins/{handIn}/download" />
      </header>
      {#key copy.question}<Stage song={mashup.song} {engrave} loop={false} rollHeight={200} />{/key}
      <ul aria-label="Who did what">
        {#each [...mashup.credits.people, ...mashup.credits.songs] as { name, words }, at (at)}
          <li><b>{name}</b>: {words}</li>
        {/each}
      </ul>
    {/if}
    {#each answers as { item, known, new: fresh } (item)}
      <div>
        <h3>{items.find(({ id }) => id === item)?.name}</h3>
        <p class={{ soft: !known && !fresh }}>{`${known}\n${fresh}`.trim() || "No answer"}</p>
      </div>
    {/each}
  {/snippet}
</Answered>

<style>
  p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
