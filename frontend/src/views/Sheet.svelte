<!-- An engraving, in which the sounding notes glow. -->
<script lang="ts">
  import type { Playable } from "../api/types";

  interface Props {
    svg: string;
    song: Playable;
    label: string;
    /** Where in the song the engraving starts. */
    offset?: number;
    position?: number;
    /** Notes to ring, by onset, pitch and perhaps part. They are coloured in place of the tune. */
    marks?: Record<"marked" | "given", [number, number, number?][]>;
  }

  let { svg, song, label, offset = 0, position, marks }: Props = $props();
  let sheet: HTMLElement;

  const name = (onset: number, pitch: unknown) => `${onset.toFixed(2)} ${pitch}`;
  const drawing = $derived(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  const notes = $derived(
    [...drawing.querySelectorAll<SVGElement>("[data-onset]")].map((element) => {
      const { onset, end, part, pitch } = element.dataset;
      const times = { onset: offset + Number(onset), end: offset + Number(end) };
      return { element, ...times, part: Number(part), id: name(times.onset, pitch) };
    }),
  );

  function colourByPart({ parts }: Playable) {
    // A solo piano's tune shares its staves with the rest, so it is known by its notes.
    const lead = parts.find(({ role }) => role === "lead");
    const solo = parts.length > 1 && lead === parts.at(-1);
    const tune = new Set(solo ? lead?.notes.map(([onset, , pitch]) => name(onset, pitch)) : []);
    for (const { element, id, part } of notes) {
      element.classList.add("kind", tune.has(id) ? "lead" : (parts[part]?.role ?? "texture"));
    }
  }

  $effect(() => {
    if (!marks) colourByPart(song);
    for (const [kind, marked] of Object.entries(marks ?? {})) {
      const ids = new Set(
        marked.map(([onset, pitch, part]) => `${name(onset, pitch)} ${part ?? "*"}`),
      );
      for (const { element, id, part } of notes) {
        element.classList.toggle(kind, ids.has(`${id} *`) || ids.has(`${id} ${part}`));
      }
    }
    // eslint-disable-next-line svelte/no-dom-manipulating -- Svelte puts nothing in this element
    sheet.replaceChildren(drawing);
  });

  $effect(() => {
    const now = position ?? -1;
    for (const { element, onset, end } of notes) {
      element.classList.toggle("sounding", onset <= now && now < end);
    }
  });
</script>

<div
  bind:this={sheet}
  class="score"
  role="img"
  aria-label={label}
  style:--natural="{drawing.getAttribute('width')}px"
></div>

<style>
  .score :global {
    --kind: var(--texture);

    > svg {
      width: 100%;
      height: auto;
    }
    .lead,
    .beam:has(.lead) {
      --kind: var(--melody);
      color: color-mix(in oklab, var(--kind) 85%, var(--ink));
    }
    .marked {
      --kind: var(--melody);
    }
    .given {
      --kind: var(--bass);
    }
    :is(.marked, .given) .notehead {
      color: var(--kind);
      stroke: color-mix(in oklab, var(--kind) 28%, transparent);
      stroke-linejoin: round;
      stroke-width: 300;
      paint-order: stroke;
    }
    .given .notehead {
      stroke-width: 140;
    }
    .sounding {
      color: var(--kind);
      filter: drop-shadow(0 0 60px var(--kind));
    }
  }
</style>
