<!-- The way into a personal lesson. -->
<script lang="ts">
  import { beginPersonalLesson } from "./making";
  import type { Card } from "./types";

  let { latest, classId = null }: { latest?: Card | null; classId?: string | null } = $props();
</script>

<section class="card row" aria-label="A lesson of your own">
  <div>
    <h2>A lesson of your own</h2>
    <p class="soft">
      Harmonise a line in your own way. Motet finds the rule on which you differ most from Bach, and
      teaches you that one next.
    </p>
  </div>
  {#if latest}<a class="button primary" href="/lessons/{latest.ref}/">Carry on</a>{/if}
  <button class={["button", { primary: !latest }]} onclick={() => beginPersonalLesson(classId)}>
    <span class="icon sparkles"></span>{latest ? "Begin another" : "Begin"}
  </button>
</section>

<style>
  section {
    background: color-mix(in oklab, var(--melody) 7%, var(--card));
  }
  div {
    display: grid;
    flex: 1 1 22rem;
    gap: var(--s1);
  }
</style>
