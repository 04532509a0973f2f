<script lang="ts">
  import Choices from "../../ui/Choices.svelte";
  import { drawn } from "../../views/Excerpt.svelte";
</script>

<Choices
  label="Draw passages as"
  options={{ notation: "Notation", roll: "Piano roll" }}
  bind:value={drawn.as}
/>
