<!-- One listening study: its link, and the mean ratings beside flow. -->
<script lang="ts">
  import { api } from "../../api/client";
  import type { Findings } from "../../api/types";
  import { ALL_CRITERIA, CRITERIA } from "../../criteria";
  import Confirm from "../../ui/Confirm.svelte";
  import CopyLink from "../../ui/CopyLink.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count, moment, signed } from "../../words";

  let { study, onchange }: { study: Findings; onchange: () => Promise<void> } = $props();
  let deleting = $state(false);
  const path = $derived({ params: { path: { study_id: study.id } } });

  const setOpen = (open: boolean) =>
    api.PATCH("/api/studies/{study_id}", { ...path, body: { open } }).then(onchange);
</script>

<section class="card stack" aria-label="Listening study">
  <header class="row spread">
    <div>
      <h2>Listening study</h2>
      <p class="soft">
        Begun {moment(study.created)} · {count(study.raters, "listener")}{study.link
          ? " so far"
          : " · closed"}
      </p>
    </div>
    <div class="row">
      <a class="button" href="/api/studies/{study.id}/csv" download>
        <span class="icon download"></span>Means
      </a>
      <a class="button" href="/api/studies/{study.id}/csv?table=ratings" download>
        <span class="icon download"></span>Every rating
      </a>
      <button class="button" onclick={() => attempt(() => setOpen(!study.link))}>
        {study.link ? "Close the study" : "Open with a new link"}
      </button>
      <button
        class="button quiet round"
        aria-label="Delete the study"
        onclick={() => (deleting = true)}
      >
        <span class="icon trash"></span>
      </button>
    </div>
  </header>
  {#if study.link}<CopyLink path={study.link} label="Listeners’ link" />{/if}
  <div class="scroller">
    <table>
      <caption class="soft">
        Ratings are means, from 1 to 5. Agreement is the rank correlation: 1 where listeners put the
        samples in the flow score’s order, 0 where the two are unrelated, and −1 where they reverse
        it. It needs three rated samples, and with fewer than about eight it is often luck.
      </caption>
      <thead>
        <tr>
          <th scope="col">Sample</th>
          <th scope="col">Flow score</th>
          {#each ALL_CRITERIA as criterion (criterion)}<th scope="col">
              {CRITERIA[criterion].name}
            </th>{/each}
          <th scope="col">Raters</th>
        </tr>
      </thead>
      <tbody>
        {#each study.samples as { name, flow, means, raters }, i (i)}
          <tr>
            <th scope="row">{name}</th>
            <td>{signed(flow)}</td>
            {#each ALL_CRITERIA as criterion (criterion)}
              {const mean = $derived(means[criterion])}
              <td>
                {#if mean}<meter min="0" max="5" value={mean} aria-hidden="true"
                  ></meter>{/if}{mean?.toFixed(1) ?? "–"}
              </td>
            {/each}
            <td>{raters}</td>
          </tr>
        {/each}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colspan="2">Agreement with the flow score</th>
          {#each ALL_CRITERIA as criterion (criterion)}
            {const correlation = $derived(study.correlations[criterion])}
            <td>{correlation === null ? "–" : signed(correlation)}</td>
          {/each}
          <td></td>
        </tr>
      </tfoot>
    </table>
  </div>
</section>

{#if deleting}
  <Confirm
    title="Delete this study?"
    consequence="The ratings of {count(
      study.raters,
      'listener',
    )} go with it. This cannot be undone."
    verb="Delete"
    action={() => api.DELETE("/api/studies/{study_id}", path).then(onchange)}
    onclose={() => (deleting = false)}
  />
{/if}

<style>
  .scroller {
    overflow-x: auto;
  }
  header p,
  table {
    font-size: 0.93rem;
  }
  caption {
    padding-top: var(--s2);
    font-size: var(--small);
    text-align: left;
  }
  thead th {
    border: 0;
    color: var(--soft);
    font-size: var(--small);
  }
  thead th + th,
  td {
    padding-left: var(--s3);
    text-align: right;
    white-space: nowrap;
  }
  tfoot {
    font-weight: 700;
  }
  meter {
    width: 3rem;
    height: 0.8rem;
    margin-right: var(--s2);
  }
  meter::-webkit-meter-bar {
    border: 0;
    background: var(--line);
  }
  meter::-webkit-meter-optimum-value {
    background: var(--texture);
  }
</style>
