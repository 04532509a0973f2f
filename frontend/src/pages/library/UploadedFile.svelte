<!-- What became of one file, and the next thing to do about it. -->
<script lang="ts">
  import type { FileResult, Upload } from "../../api/upload.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count, summary } from "../../words";

  let { file, upload }: { file: FileResult; upload: Upload } = $props();

  const ICONS = { added: "check", duplicate: "copy", refused: "alert", waiting: "clock" };

  const { piece, added, duplicates, likeness } = $derived(file);
  const book = $derived(added + duplicates > 1);
  const name = $derived(file.path.replace(`${upload.view.title}/`, ""));
</script>

{#snippet song()}
  {#if piece}<a href="/library/{piece.id}/">{piece.title}</a>{:else}a song since deleted{/if}
{/snippet}

<li class={file.state}>
  <span class="icon {ICONS[file.state]}"></span>
  <div>
    <strong class="clip" title={file.path}>{name}</strong>
    {#if book}
      <p>
        A book of tunes: {count(added, "song")} added{#if duplicates}, and {duplicates} that you already
          have, such as {@render song()}{/if}.
      </p>
    {:else if likeness === "same file"}
      <p>You already have this very file, as {@render song()}.</p>
    {:else if likeness === "same bars"}
      <p>Not added yet: it has the same bars as {@render song()}, with other repeats or rests.</p>
    {:else if likeness}
      <p>Not added yet: it has the same notes as {@render song()}. Other details may differ.</p>
    {:else if piece}
      {const { parts, lead } = $derived(piece.facts)}
      <p>
        Added as “{piece.title}”: {summary(piece.facts)}{parts.length > 1 && lead !== null
          ? ` · tune in ${parts[lead] || `part ${lead + 1}`}`
          : ""}
      </p>
    {:else if added}
      <p>Added, and since deleted.</p>
    {/if}
    {#if file.problem}<p
        class="problem"
        role={upload.view.files.refused === 1 ? "alert" : undefined}
      >
        {file.problem}
      </p>{/if}
    {#if file.remarks.length}<p class="soft">{file.remarks.join(" ")}</p>{/if}
  </div>
  {#if duplicates}
    {#if piece && upload.onread && likeness !== "same file"}
      <button class="button small" onclick={() => upload.use(piece)}>Use that one</button>
    {/if}
    <button
      class="button small"
      aria-label="Keep both: {name}"
      onclick={() => attempt(() => upload.keepBoth(file))}
    >
      Keep both
    </button>
  {:else if book && added}
    <a
      class="button small"
      href="/library/?whose=mine&show=songs&q={encodeURIComponent(
        file.path.split('/').at(-1) ?? '',
      )}"
      aria-label="See them: {name}"
    >
      See them<span class="icon right"></span>
    </a>
  {:else if piece}
    <a class="button small" href="/library/{piece.id}/#check" aria-label="Check it: {name}">
      Check it<span class="icon right"></span>
    </a>
  {/if}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--s3);
    padding: var(--s2) var(--s1) var(--s2) 0;
  }
  li:not(:only-child) {
    border-top: 1px solid var(--line);
  }
  div {
    flex: 1;
    min-width: 0;
  }
  strong {
    display: block;
  }
  p {
    font-size: var(--small);
  }
  .added > .icon {
    color: var(--good);
  }
  .refused > .icon,
  .problem {
    color: var(--danger);
  }
</style>
