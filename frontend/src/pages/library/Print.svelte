<!-- A score for paper. Each system is a picture of its own, so it fits sheets of any size. -->
<script lang="ts">
  interface Props {
    heading: { title: string; composer: string; credits: string[] };
    parts: string[];
    part: number | null;
    systems: string[];
  }
  let { heading, parts, part, systems }: Props = $props();

  function draw(svg: string) {
    return (place: HTMLElement) =>
      place.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }
</script>

<div class="page stack">
  <div class="tools row spread">
    <nav class="row" aria-label="What to print">
      {#if parts.length > 1}
        {#each ["Full score", ...parts] as name, index (index)}
          {const chosen = $derived(index === (part ?? -1) + 1)}
          <a
            class={["button", { quiet: !chosen }]}
            href={index ? `?part=${index}` : location.pathname}
            aria-current={chosen}
          >
            {name}
          </a>
        {/each}
      {/if}
    </nav>
    <button class="button primary" onclick={() => print()}>
      <span class="icon printer"></span>Print or save as PDF
    </button>
  </div>
  <article>
    <header>
      <h1>{heading.title}</h1>
      <p>{part === null ? "" : parts[part]}</p>
      <p>{heading.composer}</p>
    </header>
    {#each systems as svg, index (index)}
      <div class="system" role="img" aria-label="Line {index + 1}" {@attach draw(svg)}></div>
    {/each}
    <footer>
      {#each heading.credits as line, index (index)}<p>{line}</p>{/each}
    </footer>
  </article>
</div>

<style>
  .page {
    max-width: 62rem;
  }
  article {
    padding: 6%;
    border-radius: 0.3rem;
    background: white;
    color: black;
    box-shadow: var(--lift);
  }
  header {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: var(--s2);
    margin-bottom: var(--s3);
    font-family: var(--display);
  }
  h1 {
    width: 100%;
    font-size: 24pt;
    text-align: center;
  }
  .system {
    margin-bottom: 3mm;
    break-inside: avoid;
  }
  .system :global(> svg) {
    display: block;
    width: 100%;
    height: auto;
  }
  footer {
    font-size: 9pt;
    text-align: center;
    break-inside: avoid;
  }

  @page {
    margin: 14mm 13mm 16mm;

    @bottom-center {
      content: counter(page);
      font: 9pt serif;
    }
  }
  @media print {
    :global(:root:root:root) {
      color-scheme: light;
    }
    :global(body) {
      background: none;
    }
    :global(.site-bar, .skip, .messages),
    .tools {
      display: none;
    }
    .page {
      display: block;
      max-width: none;
      padding: 0;
    }
    article {
      padding: 0;
      box-shadow: none;
    }
    .system :global(> svg) {
      max-height: 220mm; /* an orchestra shrinks to fit under the title */
    }
  }
</style>
