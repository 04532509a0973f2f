<!-- A place to drop files and folders, or to click and choose them. -->
<script lang="ts">
  import { chooseFolder, dropped } from "./folders";
  import { attempt } from "./toasts.svelte";

  interface Props {
    title: string;
    hint: string;
    onfiles: (files: File[]) => void;
  }
  let { title, hint, onfiles }: Props = $props();
  let over = $state(false);

  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    over = false;
    onfiles([...(input.files ?? [])]);
    input.value = "";
  }

  /** The input itself would take a folder for a file. */
  function drop(event: DragEvent) {
    event.preventDefault();
    over = false;
    void attempt(async () => offer(await dropped(event.dataTransfer)));
  }

  function offer(files: File[]) {
    if (!files.length) throw new Error("There are no files in that. Choose some others.");
    onfiles(files);
  }
</script>

<div class={["zone", { over }]}>
  <label>
    <input
      type="file"
      multiple
      onchange={take}
      ondrop={drop}
      ondragenter={() => (over = true)}
      ondragleave={() => (over = false)}
    />
    <span class="icon upload"></span>
    <span><strong>{title}</strong> <span class="soft">{hint}</span></span>
  </label>
  <button
    class="button small"
    onclick={() => chooseFolder((files) => attempt(async () => offer(files)))}
  >
    Choose a folder
  </button>
</div>

<style>
  .zone {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--s3) var(--s4);
    padding: var(--s4) var(--s5);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    transition: background var(--ease);
  }
  label {
    display: flex;
    flex: 1 1 14rem;
    align-items: center;
    gap: inherit;
  }
  button {
    position: relative;
  }
  .zone:is(:hover, .over) {
    background: var(--well);
  }
  .zone:has(input:focus-visible) {
    outline: 2.5px solid var(--focus);
  }
  /* The input covers the zone, so that all of it takes a click or a drop. */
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
