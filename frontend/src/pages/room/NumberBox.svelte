<!-- A whole number within limits. Left empty, it is undefined. -->
<script lang="ts">
  import { clamp } from "../../views/editors/notes";

  interface Props {
    value?: number | null;
    min: number;
    max: number;
    placeholder?: string;
    disabled?: boolean;
    onchange: (value: number | undefined) => void;
  }
  let { onchange, ...input }: Props = $props();

  function change({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    const value = box.value
      ? clamp(Math.round(box.valueAsNumber), input.min, input.max)
      : undefined;
    box.value = String(value ?? "");
    onchange(value);
  }
</script>

<input type="number" inputmode="numeric" {...input} onchange={change} />
