<!-- One filter: its name until it is set, and then its value. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    /** What stands for leaving it unset. */
    any: string;
    options: Partial<Record<Value, string>>;
    value?: Value | null;
  }
  let { label, any, options, value = $bindable() }: Props = $props();
</script>

<select
  class={["pill", { set: value }]}
  aria-label={label}
  bind:value={() => value ?? "", (next) => (value = (next || undefined) as Value | undefined)}
>
  <option value="">{any}</option>
  {#each Object.entries(options) as [option, text] (option)}
    <option value={option}>{text}</option>
  {/each}
</select>
