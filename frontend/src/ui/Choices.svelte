<!-- One choice of a few, as a row of pills. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: Partial<Record<Value, string>>;
    value: Value;
  }
  let { label, options, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div class="choices" role="radiogroup" aria-label={label}>
  {#each Object.entries(options) as [option, text] (option)}
    <label><input type="radio" {name} value={option} bind:group={value} />{text}</label>
  {/each}
</div>
