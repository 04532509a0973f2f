<!-- One filter: its name until it is set, and then its value. -->
<script lang="ts" generics="Value extends string">
  import "./pills.css";

  interface Props {
    label: string;
    /** What stands for leaving it unset. */
    any: string;
    options: Partial<Record<Value, string>>;
    value?: Value | null;
  }
  let { label, any, options, value = $bindable() }: Props = $props();
</script>

<span class={["pill", { set: value }]}>
  <select
    aria-label={label}
    bind:value={() => value ?? "", (next) => (value = (next || undefined) as Value | undefined)}
  >
    <option value="">{any}</option>
    {#each Object.entries(options) as [option, text] (option)}
      <option value={option}>{text}</option>
    {/each}
  </select><span class="icon down"></span>
</span>

<style>
  .pill {
    display: grid;
    align-items: center;
    padding: 0;

    > * {
      grid-area: 1 / 1;
    }
  }
  select {
    min-height: inherit;
    max-width: 13rem;
    margin-block: -1px;
    padding-right: 2.1rem;
    border: 0;
    border-radius: inherit;
    background: none;
    color: inherit;
    text-overflow: ellipsis;
    cursor: pointer;
    appearance: none;
    field-sizing: content;
  }
  option {
    background: var(--card);
    color: var(--ink);
  }
  .icon {
    justify-self: end;
    margin-right: var(--s3);
    pointer-events: none;
  }
</style>
