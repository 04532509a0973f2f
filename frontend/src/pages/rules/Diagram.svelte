<!-- Three levels of a lattice, with a line from each rule in the middle to those above and below. -->
<script lang="ts">
  interface Node {
    id: string | null;
    title: string;
    entropy: number;
    notation?: string;
  }
  interface Level {
    name: string;
    nodes: Node[];
  }
  interface Props {
    above: Level;
    middle: Node[];
    below: Level;
    raw: boolean;
    current?: string;
    onchoose: (id: string) => void;
  }
  let { above, middle, below, raw, current, onchoose }: Props = $props();

  const levels = $derived([above, { name: "", nodes: middle }, below]);
  let frame: HTMLElement;
  let width = $state(0);
  let edges = $state("");

  // The browser wraps the boxes, so the lines are drawn from where they fell.
  $effect(() => {
    void [levels, raw, width];
    const [tops = [], centres = [], bottoms = []] = [...frame.querySelectorAll("ul")].map(
      (list) => [...list.querySelectorAll("button")],
    );
    const x = (box: HTMLElement) => box.offsetLeft + box.offsetWidth / 2;
    const line = (upper: HTMLElement, lower: HTMLElement) => {
      const [from, to] = [upper.offsetTop + upper.offsetHeight, lower.offsetTop];
      const half = (from + to) / 2;
      return `M${x(upper)} ${from}C${x(upper)} ${half} ${x(lower)} ${half} ${x(lower)} ${to}`;
    };
    edges = centres
      .flatMap((centre) => [
        ...tops.map((top) => line(top, centre)),
        ...bottoms.map((bottom) => line(centre, bottom)),
      ])
      .join("");
  });
</script>

<div class="diagram" bind:this={frame} bind:clientWidth={width}>
  <svg aria-hidden="true"><path d={edges} /></svg>
  {#each levels as { name, nodes }, level (level)}
    <span class="eyebrow">{name}</span>
    <ul aria-label={name || undefined}>
      {#each nodes as { id, title, entropy, notation }, i (i)}
        <li>
          <button disabled={!id} aria-current={id === current} onclick={() => id && onchoose(id)}>
            {(raw && notation) || title}
            <small>{entropy.toFixed(1)} bits</small>
          </button>
        </li>
      {:else}
        <li class="soft">Nothing is {name.toLowerCase()}.</li>
      {/each}
    </ul>
  {/each}
</div>

<style>
  .diagram {
    position: relative;
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr) 4.5rem;
    align-items: center;
    gap: 3rem 0;

    @media (width < 40rem) {
      grid-template-columns: minmax(0, 1fr);
      gap: var(--s3);
    }
  }
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: none;
    stroke: var(--line-strong);
    opacity: 0.6;
  }
  .eyebrow {
    grid-column: 1;
  }
  ul {
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--s2) var(--s3);
  }
  button {
    display: grid;
    align-content: center;
    max-width: min(13rem, 40vw);
    height: 100%;
    padding: var(--s2) var(--s3);
    border: 1.5px solid color-mix(in oklab, var(--texture) 40%, var(--card));
    border-radius: var(--radius);
    background: color-mix(in oklab, var(--texture) 8%, var(--card));
    font-size: 0.9rem;
    font-weight: 600;
    line-height: 1.25;
    text-align: center;

    &:hover {
      border-color: var(--texture);
    }
    &[aria-current="true"] {
      max-width: 22rem;
      padding: var(--s3) var(--s5);
      border-color: var(--ink);
      background: var(--ink);
      color: var(--paper);
      font-size: 1.05rem;
    }
  }
  small {
    font-weight: 400;
    opacity: 0.8;
  }
</style>
