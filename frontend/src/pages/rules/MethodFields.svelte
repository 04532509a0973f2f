<!-- The part of a form that most people can leave alone. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import type { Method, StyleSummary } from "../../api/types";

  let { method }: { method: Method } = $props();
  const styles = answer<StyleSummary[]>()(
    () => ({}),
    () => api.GET("/api/styles"),
  );
</script>

{#snippet number(name: keyof Method, label: string, min: number, max: number)}
  <label class="field">
    {label}
    <input type="number" {name} {min} {max} value={method[name]} required />
  </label>
{/snippet}

{#snippet choice(name: keyof Method, label: string, options: Record<string, string>)}
  <label class="field">
    {label}
    <select {name} value={String(method[name])}>
      {#each Object.entries(options) as [value, text] (value)}<option {value}>{text}</option>{/each}
    </select>
  </label>
{/snippet}

<details>
  <summary class="soft">More pieces, and how to learn</summary>
  <div class="row">
    {#each styles.value?.filter((style) => style.built_in) ?? [] as { ref, title } (ref)}
      <label><input type="checkbox" name="built_in" value={ref} /> {title}</label>
    {/each}
  </div>
  <div class="method">
    {@render number("rules", "Rules on one chord", 1, 50)}
    {@render number("sequence_rules", "Rules on what follows", 1, 50)}
    {@render number("n", "Chords in a row", 2, 4)}
    {@render choice("voices", "Voices", {
      0: "As most pieces have",
      1: "The top line",
      2: "Top and bottom",
      3: "Three",
      4: "Four",
    })}
    {@render choice("teacher", "Teacher", {
      balanced: "Most useful first",
      staircase: "Simplest first",
    })}
    {@render choice("lifting", "Student’s lifting", {
      shannon: "Shannon",
      "least-squares": "Least squares",
    })}
  </div>
</details>

<style>
  details {
    font-size: 0.93rem;
  }
  .row {
    gap: var(--s4);
    margin: var(--s3) 0;
  }
  .method {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(12rem, 45%), 1fr));
    gap: var(--s3);
  }
</style>
