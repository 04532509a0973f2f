<!-- Above a piano roll: its sections, bar numbers to choose a range from, and what is pinned. -->
<script lang="ts">
  import type { Bar } from "../api/types";
  import { barName, count } from "../words";
  import type { Annotations } from "./annotations";

  interface Props extends Annotations {
    bars: Bar[];
    x: (quarters: number) => number;
    onseek: (position: number) => void;
  }

  let { bars, x, sections = [], pins, onpin, selected, onselect, onseek }: Props = $props();

  const ICONS = { comment: "message-circle", concession: "scale" };

  /** The bar that a range grows from, and the one that takes the keyboard. */
  let anchor = $state<number>();
  let focused = $state<number>();
  let dragging = false;

  const tabStop = $derived(bars.find(({ number }) => number === focused) ?? bars[0]);
  const pinned = $derived(
    bars.flatMap((bar) => {
      const here = pins?.filter((pin) => pin.bar === bar.number) ?? [];
      const groups = Object.keys(ICONS).map((kind) => here.filter((pin) => pin.kind === kind));
      return here.length ? [{ bar, groups }] : [];
    }),
  );

  function isSelected(number: number): boolean {
    return !!selected && selected[0] <= number && number <= selected[1];
  }

  function stretchTo(number: number) {
    anchor ??= selected?.[0] ?? number;
    onselect?.([Math.min(anchor, number), Math.max(anchor, number)]);
  }

  /** A finger has no Shift, so its second tap ends the range that its first began. */
  function choose(event: MouseEvent, number: number) {
    const single = selected?.[0] === selected?.[1] ? selected?.[0] : undefined;
    const finger = (event as PointerEvent).pointerType === "touch";
    if (single === number) return onselect?.(undefined);
    if (!event.shiftKey && !(finger && single !== undefined)) anchor = number;
    stretchTo(number);
  }

  function sweep(event: PointerEvent, number: number) {
    if (event.pointerType !== "mouse" || event.buttons !== 1) dragging = false;
    if (!dragging) return;
    anchor = focused;
    stretchTo(number);
  }

  function walk(event: KeyboardEvent & { currentTarget: HTMLElement }, index: number) {
    if (event.key === "Escape") onselect?.(undefined);
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: bars.length - 1 }[
      event.key
    ];
    const [from, bar] = [bars[index], bars[to ?? -1]];
    if (!from || !bar) return;
    event.preventDefault();
    (event.currentTarget.parentElement?.children[to ?? 0] as HTMLElement).focus();
    if (!event.shiftKey) return;
    if (!isSelected(from.number)) anchor = from.number;
    stretchTo(bar.number);
  }
</script>

{#if sections.length}
  <div class="strip kind form">
    {#each sections as { start, end, label } (start)}
      <button
        class="section"
        style:left="{x(start)}px"
        style:width="{x(end) - x(start) - 2}px"
        aria-label="Go to {label}"
        onclick={() => onseek(start)}
      >
        <span>{label}</span>
      </button>
    {/each}
  </div>
{/if}
{#if onselect}
  <div class="strip" role="toolbar" aria-label="Choose bars. Shift and the arrows choose several">
    {#each bars as bar, i (bar.number)}
      <button
        class="bar"
        style:left="{x(bar.start)}px"
        style:width="{x(bar.end) - x(bar.start)}px"
        tabindex={bar === tabStop ? 0 : -1}
        aria-label={barName(bar.number)}
        aria-pressed={isSelected(bar.number)}
        onfocus={() => (focused = bar.number)}
        onpointerdown={() => ([dragging, focused] = [true, bar.number])}
        onpointerenter={(event) => sweep(event, bar.number)}
        onclick={(event) => choose(event, bar.number)}
        onkeydown={(event) => walk(event, i)}
      >
        {bar.number || ""}
      </button>
    {/each}
  </div>
{/if}
{#if pinned.length}
  <div class="strip">
    {#each pinned as { bar, groups } (bar.number)}
      <span class="pins" style:left="{x(bar.start)}px">
        {#each groups as group, i (i)}
          {#if group[0]}
            {const { kind } = $derived(group[0])}
            <button
              class={kind}
              title={group.map(({ text }) => text).join("\n")}
              aria-label="{barName(bar.number)}: {count(group.length, kind)}"
              onclick={() => onpin?.(group)}
            >
              <span class="icon {ICONS[kind]}"></span>{group.length > 1 ? group.length : ""}
            </button>
          {/if}
        {/each}
      </span>
    {/each}
  </div>
{/if}

<style>
  .strip {
    position: relative;
    height: 1.6rem;
    font-size: 0.75rem;

    > * {
      position: absolute;
      height: calc(100% - 2px);
    }
    @media (any-pointer: coarse) {
      height: 2.25rem;
    }
  }
  button:focus-visible {
    outline-offset: -2px;
  }
  .section {
    overflow: clip;
    border-radius: 6px;
    background: var(--kind-edge);
    font-weight: 700;
    white-space: nowrap;

    span {
      position: sticky;
      left: 0;
      padding: 0 var(--s2);
    }
  }
  .bar {
    padding-left: 5px;
    border-left: 1px solid var(--line-strong);
    color: var(--soft);

    &:hover {
      background: var(--well);
    }
    &[aria-pressed="true"] {
      background: var(--focus);
      color: var(--card);
      font-weight: 700;
    }
  }
  .pins {
    display: flex;
    gap: 1px;

    button {
      display: flex;
      align-items: center;
      justify-content: center;
      min-width: 1.55rem;
      padding: 0 3px;
      border-radius: 1rem;
      background: var(--well);
      font-weight: 700;
    }
    .comment {
      background: var(--ink);
      color: var(--paper);
    }
  }
</style>
