<!-- Choosing how many groups a class splits into. -->
<script lang="ts">
  import { count } from "../../words";

  interface Props {
    pupils: number;
    onsplit: (groups: number, deal: boolean) => Promise<unknown>;
  }
  let { pupils, onsplit }: Props = $props();

  const [MOST_AT_ONCE, USUAL_SIZE] = [30, 4];
  const most = $derived(Math.min(MOST_AT_ONCE, Math.max(pupils, 2)));
  let groups = $derived(Math.min(most, Math.max(2, Math.round(pupils / USUAL_SIZE))));
  const sizes = $derived([...new Set([Math.floor(pupils / groups), Math.ceil(pupils / groups)])]);
  let busy = $state(false);

  async function split(deal: boolean) {
    busy = true;
    await onsplit(groups, deal);
    busy = false;
  }
</script>

<div class="card empty">
  <h2>Split the class into groups</h2>
  <p>
    Each group gets a room to make a mashup in. From this page you see who is there and what they
    are doing, and can listen in.
  </p>
  <input type="range" aria-label="Number of groups" min="1" max={most} bind:value={groups} />
  <strong role="status">
    {count(groups, "group")}{pupils >= groups ? ` of ${sizes.join(" or ")}` : ""}
  </strong>
  <div class="row">
    <button class="button primary" disabled={busy || !pupils} onclick={() => split(true)}>
      <span class="icon shuffle"></span>Split at random
    </button>
    <button class="button" disabled={busy} onclick={() => split(false)}>I’ll choose who</button>
  </div>
</div>

<style>
  input {
    width: min(20rem, 70vw);
    height: 2rem;
  }
</style>
