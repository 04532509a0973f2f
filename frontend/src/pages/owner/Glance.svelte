<!-- The site in three lines, each leading to its tab. -->
<script lang="ts">
  import { count } from "../../words";
  import type { Overview } from "./types";
  import { bytes } from "./wording";

  let { overview }: { overview: Overview } = $props();
  const { people, database, disk, work } = $derived(overview);
  const stopped = $derived(work.queues.some((queue) => !queue.workers));
  const waiting = $derived(work.queues.reduce((total, queue) => total + queue.length, 0));
</script>

{#snippet line(tab: string, icon: string, colour: string, figure: string, words: string)}
  <a class="card" href="#{tab}" style:--kind="var(--{colour})">
    <span class="badge"><span class="icon {icon}"></span></span>
    <span><strong>{figure}</strong><small class="soft">{words}</small></span>
  </a>
{/snippet}

<nav aria-label="At a glance">
  {@render line(
    "people",
    "users",
    "bass",
    count(people.accounts ?? 0, "account"),
    `${count(people.colleagues ?? 0, "colleague")} · ${count(people.pupils ?? 0, "pupil")}`,
  )}
  {@render line(
    "storage",
    "hard-drive",
    disk?.low ? "danger" : "texture",
    `${bytes(database)} stored`,
    disk ? `${bytes(disk.free)} free on the disk` : "in PostgreSQL",
  )}
  {@render line(
    "workers",
    stopped ? "alert" : "check",
    stopped ? "danger" : "good",
    stopped ? "A worker is missing" : `${count(work.workers.length, "worker")} running`,
    waiting ? `${count(waiting, "piece")} of work in hand` : "Nothing is waiting",
  )}
</nav>

<style>
  nav {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: var(--s3);
  }
  a {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s3) var(--s4);
    line-height: 1.3;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--line-strong);
  }
  a > span {
    display: grid;
  }
  .badge {
    flex: none;
    place-items: center;
    width: 2.6rem;
    height: 2.6rem;
    border-radius: 50%;
    background: color-mix(in oklab, var(--kind) 14%, transparent);
    color: var(--kind);
  }
</style>
