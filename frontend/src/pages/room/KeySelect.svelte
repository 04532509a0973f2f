<script lang="ts">
  import { noteName } from "../../views/editors/pitches";
  import type { Tonality } from "./types";

  interface Props {
    value?: Tonality | null;
    /** What it is called when no key is chosen. */
    unset: string;
    onchange: (key: Tonality | undefined) => void;
  }
  let { value, unset, onchange }: Props = $props();

  const KEYS = (["major", "minor"] as const).flatMap((mode) =>
    [...Array(12).keys()].map((tonic) => ({ tonic, mode })),
  );
</script>

<select
  value={String(KEYS.findIndex(({ tonic, mode }) => tonic === value?.tonic && mode === value.mode))}
  onchange={({ currentTarget }) => onchange(KEYS[Number(currentTarget.value)])}
>
  <option value="-1">{unset}</option>
  {#each KEYS as key, i (i)}
    <option value={String(i)}>{noteName(key.tonic, key)} {key.mode}</option>
  {/each}
</select>
