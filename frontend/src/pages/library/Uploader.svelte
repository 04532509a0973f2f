<!-- A place to drop files, for those who may upload. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";

  let { library, onread }: { library: Library; onread?: (piece: Piece) => void } = $props();
  let over = $state(false);

  function upload(event: Event & { currentTarget: HTMLInputElement }) {
    over = false;
    // Kept now, since the dialog that holds this may close before a file has been read.
    const done = onread;
    for (const file of event.currentTarget.files ?? []) {
      void library.upload(file).then((piece) => piece && done?.(piece));
    }
    event.currentTarget.value = "";
  }
</script>

{#if library.listing?.may_upload}
  <label class={["zone", { over }]}>
    <input
      type="file"
      multiple
      onchange={upload}
      ondragenter={() => (over = true)}
      ondragleave={() => (over = false)}
    />
    <span class="icon upload"></span>
    <span>
      <strong>Upload your own songs</strong>
      <span class="soft">Drop MIDI or MusicXML files here, or click to choose.</span>
    </span>
  </label>
{:else if library.listing}
  <p class="notice">
    To bring your own MIDI and MusicXML files,
    <a href="/account/login/?next={encodeURIComponent(location.pathname)}">sign in</a> or
    <a href="/account/signup/?next={encodeURIComponent(location.pathname)}">make an account</a>.
    Your rooms come with you.
  </p>
{/if}

<style>
  .zone {
    position: relative;
    display: flex;
    align-items: center;
    gap: var(--s4);
    padding: var(--s4) var(--s5);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    transition: background var(--ease);
  }
  .zone:is(:hover, .over) {
    background: var(--well);
  }
  .zone:has(:focus-visible) {
    outline: 2.5px solid var(--focus);
  }
  /* The input covers the zone, so the browser itself takes what is dropped. */
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    opacity: 0;
    cursor: pointer;
  }
  .icon {
    font-size: 1.3rem;
    pointer-events: none;
  }
  strong {
    display: block;
  }
</style>
