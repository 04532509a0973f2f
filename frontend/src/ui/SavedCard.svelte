<!-- Something that a person has made, in a list of such things. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { moment } from "../words";

  interface Props {
    title: string;
    href: string;
    updated: string;
    verb: string;
    ondrop: () => void;
    children: Snippet;
  }
  let { title, href, updated, verb, ondrop, children }: Props = $props();
</script>

<li class="card link">
  <h2><a {href}>{title}</a></h2>
  <p class="soft">Changed {moment(updated)}</p>
  <div class="row spread">
    {@render children()}
    <button class="button quiet soft" aria-label="{verb} {title}" onclick={ondrop}>{verb}</button>
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    gap: var(--s1);
    padding-bottom: var(--s3);
  }
  p {
    margin-bottom: var(--s3);
    font-size: var(--small);
  }
</style>
