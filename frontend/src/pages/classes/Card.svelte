<!-- One pupil's login card, on screen or on paper. -->
<script lang="ts">
  import { typed } from "./office.svelte";
  import type { LoginCard } from "./types";

  let { card, title, origin }: { card: LoginCard; title: string; origin: string } = $props();
</script>

<section aria-label="Login card for {card.name}">
  <p class="eyebrow clip">Motet · {title}</p>
  <h2>{card.name}</h2>
  <dl>
    <dt>Sign in at</dt>
    <dd>{typed(origin)}</dd>
    <dt>Username</dt>
    <dd><code>{card.username}</code></dd>
    <dt>Password</dt>
    <dd>
      {#if card.password}<code>{card.password}</code>{:else}The one you chose{/if}
    </dd>
  </dl>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--s2);
    padding: var(--s4);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    background: var(--card);
    break-inside: avoid;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--s1) var(--s3);
  }
  dt {
    color: var(--soft);
    font-size: var(--small);
  }
  code {
    font-size: 1.02rem;
    font-weight: 700;
  }
</style>
