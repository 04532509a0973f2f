<!-- Everything that can be done to selected notes, for those with no keyboard. -->
<script lang="ts">
  import type { Editor } from "./editor.svelte";

  let { editor }: { editor: Editor } = $props();

  const GROUPS: [name: string, icon: string, command: () => void][][] = [
    [
      ["Up", "arrow-up", () => editor.raise(1)],
      ["Down", "arrow-down", () => editor.raise(-1)],
      ["Octave up", "chevrons-up", () => editor.raise(1, "octave")],
      ["Octave down", "chevrons-down", () => editor.raise(-1, "octave")],
    ],
    [
      ["Shorter", "fold-horizontal", () => editor.lengthen(-1)],
      ["Longer", "unfold-horizontal", () => editor.lengthen(1)],
      ["Softer", "volume-1", () => editor.strengthen(-1)],
      ["Louder", "volume-2", () => editor.strengthen(1)],
    ],
    [
      ["Copy", "copy", () => editor.copy()],
      ["Paste", "clipboard-paste", () => editor.paste()],
      ["Duplicate", "copy-plus", () => editor.duplicate()],
      ["Delete", "trash", () => editor.remove()],
    ],
  ];
</script>

<div class="row" role="group" aria-label="Selected notes">
  {#each GROUPS as group, i (i)}
    <div class="group">
      {#each group as [name, icon, command] (name)}
        <button
          disabled={name === "Paste" ? !editor.canPaste : !editor.selection.length}
          onclick={command}
        >
          <span class="icon {icon}"></span>
          <small>{name}</small>
        </button>
      {/each}
    </div>
  {/each}
</div>

<style>
  .group {
    display: flex;
    border-radius: var(--radius);
    background: var(--well);
  }
  button {
    display: grid;
    justify-items: center;
    gap: 2px;
    min-width: 3.1rem;
    padding: var(--s2) 6px var(--s1);
    border-radius: var(--radius);
    touch-action: manipulation;

    &:hover {
      background: var(--line);
    }
    &:disabled {
      opacity: 0.4;
      pointer-events: none;
    }
  }
  small {
    font-size: 0.7rem;
    font-weight: 600;
  }
</style>
