<!-- A row that puts some songs in a place or takes them out, at once. -->
<script lang="ts">
  import { attempt } from "../../ui/toasts.svelte";

  interface Props {
    icon: string;
    name: string;
    note?: string;
    /** Undefined when only some of the songs are there. */
    ticked?: boolean;
    onchange: (ticked: boolean) => Promise<unknown>;
  }
  let { icon, name, note = "", ticked, onchange }: Props = $props();

  async function change({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    const wanted = box.checked;
    const refused = await attempt(() => onchange(wanted));
    if (refused) box.checked = !!ticked;
    else ticked = wanted;
  }
</script>

<label>
  <input
    type="checkbox"
    checked={!!ticked}
    indeterminate={ticked === undefined}
    onchange={change}
  />
  <span class="icon {icon} soft"></span>
  <strong class="clip">{name}</strong>
  <small class="soft">{note}</small>
</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--s3);
    min-height: 2.75rem;
    padding-inline: var(--s2);
    border-radius: var(--radius-small);
    cursor: pointer;

    &:hover {
      background: var(--well);
    }
  }
  input {
    flex: none;
    width: 1.15rem;
    height: 1.15rem;
  }
  small {
    margin-left: auto;
    text-align: right;
  }
</style>
