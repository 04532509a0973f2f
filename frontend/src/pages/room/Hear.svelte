<!-- What a listen-only link opens. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Mix, Page, PageQuery } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import DownloadMenu from "../../ui/DownloadMenu.svelte";
  import Stage from "../../views/Stage.svelte";
  import Karaoke from "./Karaoke.svelte";
  import CreditList from "./together/CreditList.svelte";
  import type { Credits } from "./types";

  let { name, link, mix, credits }: { name: string; link: string; mix: Mix; credits: Credits } =
    $props();
  const track = $props.id();

  const sections = $derived(mix.spans.map(({ start, end, name }) => ({ start, end, label: name })));

  function engrave(query: PageQuery) {
    const params = { path: { key: link }, query };
    return data<Page>(api.GET("/api/hear/{key}/notation", { params }));
  }
</script>

<div class="page stack">
  <header class="row spread">
    <h1>{name}</h1>
    <DownloadMenu
      url="/api/hear/{link}/download"
      print="/hear/{link}/print/"
      disabled={!mix.song.parts.length}
    />
  </header>
  {#if mix.song.parts.length}
    <div class="card">
      <Karaoke {mix} position={player.isPlaying(track) ? player.position : undefined} />
      <Stage
        song={mix.song}
        loop={false}
        sections={sections.length > 1 ? sections : undefined}
        {track}
        {engrave}
      />
    </div>
    <section class="card stack">
      <h2>Credits</h2>
      <CreditList {credits} />
    </section>
  {:else}
    <div class="card empty">
      <h2>Nothing to hear yet</h2>
      <p>This song is still being made. Come back to this link later.</p>
    </div>
  {/if}
</div>
