<!-- A place to drop files, or to click and choose them. -->
<script lang="ts">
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
</script>

<label class={["zone", { over }]}>
  <input
    type="file"
    multiple
    onchange={take}
    ondragenter={() => (over = true)}
    ondragleave={() => (over = false)}
  />
  <span class="icon upload"></span>
  <span><strong>{title}</strong> <span class="soft">{hint}</span></span>
</label>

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
