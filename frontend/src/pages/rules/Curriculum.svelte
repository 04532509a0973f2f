<!-- A theory course's topics, each put to the test on real music. -->
<script lang="ts">
  import { api, data, patiently, pause } from "../../api/client";
  import type { Curriculum } from "../../api/types";
  import { player } from "../../sound/player.svelte";
  import Choices from "../../ui/Choices.svelte";
  import Progress from "../../ui/Progress.svelte";
  import Topic from "./Topic.svelte";

  const FILTERS = {
    all: "All",
    discovered: "Discovered",
    confirmed: "Confirmed",
    "not recovered": "Not recovered",
  };

  let course = $state.raw<Curriculum>();
  let filter = $state<keyof typeof FILTERS>("all");
  const complete = $derived(course && course.findings.length === course.topics);
  const shown = $derived(
    (course?.findings ?? []).filter(
      ({ verdict }) =>
        [verdict, "all"].includes(filter) || (filter === "confirmed" && verdict === "discovered"),
    ),
  );
  const groups = $derived([...new Set(shown.map(({ topic }) => topic.group))]);

  async function follow() {
    for (let wait = 0; !complete; wait = 1000) {
      await pause(wait);
      course = await patiently(() => data<Curriculum>(api.GET("/api/curriculum")));
    }
  }
  void follow();
  player.prepare();
</script>

<div class="page stack">
  <header>
    <p class="eyebrow"><a href="/rules/">Rules</a></p>
    <h1>The curriculum, put to the test</h1>
    <p class="soft lead">
      These are the topics of the two-term theory course that Yu, Varshney, Taube and Evans (2022)
      compared with their learned rules. Each is turned into a claim, and counted in real music.
    </p>
  </header>

  {#if course && complete}
    {const { confirmed, discovered, topics } = $derived(course.tally)}
    <ul class="tally">
      <li class="card">
        <h2>{confirmed} of {topics} confirmed</h2>
        <p class="soft">
          What the topic predicts happens at least one and a half times as often as chance would
          have it, or as much more rarely, and not by luck. Some tests are narrow or weak, and their
          topics say so.
        </p>
      </li>
      <li class="card">
        <h2>{discovered} of those discovered</h2>
        <p class="soft">
          The learner chose a rule that holds the topic with no prompting, and it is true of tunes
          that the learner never saw.
        </p>
      </li>
      <li class="card">
        <h2>{topics - confirmed} not recovered</h2>
        <p class="soft">
          The claim failed, or this music has too few cases to tell. Each one says which.
        </p>
      </li>
    </ul>
    <Choices label="Topics to show" options={FILTERS} bind:value={filter} />
  {:else if course}
    <div class="notice stack">
      A new site first learns the rules, and then tests the topics. That takes a few minutes, once.
      <Progress
        job={{ label: "Topics tested", done: course.findings.length, total: course.topics }}
      />
    </div>
  {/if}

  {#each groups as group (group)}
    <section class="card" aria-label={group}>
      <h2>{group}</h2>
      {#each shown.filter(({ topic }) => topic.group === group) as finding (finding.topic.number)}
        <Topic {finding} />
      {/each}
    </section>
  {/each}
</div>

<style>
  .lead {
    max-width: 46rem;
    margin-top: var(--s2);
  }
  .tally {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr));
    gap: var(--s3);

    p {
      margin-top: var(--s2);
      font-size: 0.93rem;
    }
  }
  section {
    padding-bottom: var(--s2);

    h2 {
      margin-bottom: var(--s3);
    }
  }
</style>
