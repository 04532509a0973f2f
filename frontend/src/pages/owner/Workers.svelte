<!-- Each queue, with what waits in it and who works on it. -->
<script lang="ts">
  import { count } from "../../words";
  import type { Overview } from "./types";
  import { QUEUES, span } from "./wording";

  let { overview }: { overview: Overview } = $props();
  const { work, scaled } = $derived(overview);

  const SLOW: Record<string, number> = { live: 5, heavy: 120 }; // seconds of waiting
  const DOING: Record<string, string> = {
    "": "Ready",
    "built-in styles": "Learning the built-in styles",
    matrix: "Comparing a song’s parts",
    ranking: "Scoring a ranking",
    rooms: "Scoring rooms",
    sketch: "Preparing suggestions",
    style: "Learning a style",
    starters: "Preparing starter pieces",
    upload: "Reading uploads",
  };
</script>

<div class="queues">
  {#each work.queues as { name, length, oldest_wait, workers } (name)}
    <section class="card stack" aria-label={QUEUES[name]?.title}>
      <header>
        <h2>{QUEUES[name]?.title}</h2>
        <p class="soft">{QUEUES[name]?.does}</p>
      </header>
      <p>
        {#if length}
          <strong>{count(length, name === "live" ? "room" : "job")} in hand.</strong>
          The longest wait is {span(oldest_wait)}.
          {#if workers && oldest_wait > (SLOW[name] ?? 0)}
            People will notice that. {scaled
              ? "Another worker would shorten it."
              : "A site on PostgreSQL and Redis can have more workers."}
          {/if}
        {:else}
          <strong>Nothing is waiting.</strong>
        {/if}
      </p>
      <ul>
        {#each work.workers.filter(({ queue }) => queue === name) as { host, process, device, doing } (`${host} ${process}`)}
          {const gpu = $derived(!/^cpu/i.test(device))}
          <li>
            <span class="icon {gpu ? 'zap' : 'cpu'}"></span>
            <div>
              <strong class="clip">{host}</strong>
              <small class="soft">On {gpu ? device : "the CPU"} · process {process}</small>
            </div>
            <span class="doing">
              <span class="icon {doing ? 'spinner' : 'check'}"></span>{DOING[doing] ?? "Working"}
            </span>
          </li>
        {:else}
          <li class="missing"><span class="icon alert"></span>No worker is running.</li>
        {/each}
      </ul>
    </section>
  {/each}
</div>

<style>
  .queues {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: var(--s3);
  }
  header,
  ul {
    display: grid;
    gap: var(--s2);
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s3) var(--s4);
    border-radius: var(--radius);
    background: var(--well);
    line-height: 1.3;
  }
  li > .icon {
    font-size: 1.3rem;
  }
  li div {
    display: grid;
    flex: 1;
  }
  .doing {
    display: flex;
    align-items: center;
    gap: var(--s1);
    font-size: var(--small);
  }
  .missing {
    color: var(--danger);
    font-weight: 600;
  }
</style>
