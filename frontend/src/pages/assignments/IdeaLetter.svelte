<!-- Each of a rubric's ideas has a letter and a colour, which its matched words share. -->
<script lang="ts" module>
  const COLOURS = ["harmony", "bass", "rhythm", "texture", "form", "contour"];
  export const colourOf = (idea: number) => `var(--${COLOURS[idea]})`;
</script>

<script lang="ts">
  import { letter } from "./wording";

  let { idea }: { idea: number } = $props();
</script>

<b style:--idea={colourOf(idea)}>{letter(idea)}</b>

<style>
  b {
    display: inline-grid;
    flex: none;
    place-content: center;
    width: 1.5rem;
    height: 1.5rem;
    border: 1.5px solid var(--idea);
    border-radius: 50%;
    background: color-mix(in oklab, var(--idea) 20%, var(--card));
    font-size: 0.78rem;
  }
</style>
