<!-- A saved fragment's page, as its owner and as those with its link see it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Page, PageQuery, Playable } from "../../api/types";
  import { KINDS } from "../../kinds";
  import Title from "../../ui/Title.svelte";
  import { reason } from "../../ui/toasts.svelte";
  import KindLabel from "../../views/KindLabel.svelte";
  import Stage from "../../views/Stage.svelte";
  import Outline from "./Outline.svelte";
  import { kindOf } from "./pieces";
  import type { Card } from "./types";

  interface Props {
    card: Card;
    origin: string;
    notes: Promise<Playable>;
    engrave: (page: PageQuery) => Promise<Page>;
    rename?: (title: string) => Promise<unknown>;
    children: Snippet;
  }
  let { card, origin, notes, engrave, rename, children }: Props = $props();
  const kind = $derived(kindOf(card));
</script>

<div class="page stack">
  <header class="row spread">
    <div class="name">
      <KindLabel {kind} />
      <Title title={card.title} label="Fragment name" {rename} />
      <p class="soft">{KINDS[kind].meaning} · {origin}</p>
    </div>
    <div class="row">{@render children()}</div>
  </header>
  <div class="card stack">
    <Outline node={kind} glimpses={card.glimpses} />
    {#await notes}
      <div class="empty"><span class="icon spinner"></span></div>
    {:then song}
      <Stage {song} {engrave} rollHeight={220} />
    {:catch error}
      <p class="notice error">{reason(error)}</p>
    {/await}
  </div>
</div>

<style>
  .name {
    --title-size: clamp(1.7rem, 4vw, 2.3rem);
    flex: 1 1 22rem;
    min-width: 0;
  }
</style>
