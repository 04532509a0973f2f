<!-- The top of an assignment's page, for teachers and pupils alike. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import Title from "../../ui/Title.svelte";
  import ClassNotices from "../classes/ClassNotices.svelte";
  import type { Classroom } from "../classes/types";
  import type { Facts } from "./types";
  import { dueIn, size } from "./wording";

  interface Props {
    classroom: Classroom;
    facts: Facts;
    due: string | null;
    rename?: (title: string) => Promise<unknown>;
    tags: Snippet;
    children: Snippet;
  }
  let { classroom, facts, due, rename, tags, children }: Props = $props();
</script>

<ClassNotices {classroom} />
<header class="row spread">
  <div class="about">
    <a class="eyebrow row" href="/classes/{classroom.id}/#assignments">
      <span class="icon left"></span>{classroom.title}
    </a>
    <Title title={facts.title} label="Assignment’s title" {rename} />
    <p class="row">
      <span class="soft">
        {size(facts)}{facts.pass_mark === null ? "" : `, ${facts.pass_mark} to pass`} ·
        {dueIn(due, classroom.time_zone)}
      </span>
      {@render tags()}
    </p>
  </div>
  <div class="row">{@render children()}</div>
</header>

<style>
  .about {
    display: grid;
    flex: 1 1 26rem;
    gap: var(--s1);
    min-width: 0;
  }
  a {
    width: fit-content;
    gap: var(--s1);
    text-decoration: none;
  }
  p {
    font-size: 0.93rem;
  }
</style>
