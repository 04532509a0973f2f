<script lang="ts" module>
  const FORMATS = {
    midi: ["MIDI", "for GarageBand and other studios"],
    musicxml: ["MusicXML", "for MuseScore and other notation programs"],
    wav: ["WAV", "a recording, for any phone or player"],
    svg: ["SVG", "a chart for slides and handouts"],
    csv: ["CSV", "for spreadsheets"],
    json: ["JSON", "for programs"],
  };
</script>

<script lang="ts">
  import { fetchFile } from "../api/files";
  import { attempt } from "./toasts.svelte";

  interface Props {
    url: string;
    query?: Record<string, string | number | undefined>;
    formats?: (keyof typeof FORMATS)[];
    /** The address of a page to print. */
    print?: string;
    label?: string;
    disabled?: boolean;
  }
  let {
    url,
    query = {},
    formats = ["wav", "midi", "musicxml"],
    print,
    label = "Download",
    disabled = false,
  }: Props = $props();
  const id = $props.id();
  let menu: HTMLElement;
  let waiting = $state(0);

  const given = $derived(
    Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    ),
  );

  async function download(event: MouseEvent & { currentTarget: HTMLAnchorElement }) {
    const { href } = event.currentTarget;
    event.preventDefault();
    menu.hidePopover();
    waiting += 1;
    await attempt(() => fetchFile(href));
    waiting -= 1;
  }
</script>

<button class="button" popovertarget={id} {disabled}>
  <span class="icon {waiting ? 'spinner' : 'download'}"></span>{label}
</button>
<div bind:this={menu} {id} class="menu" popover>
  {#each formats as format (format)}
    {const [name, use] = $derived(FORMATS[format])}
    <a
      href="{url}?{new URLSearchParams([...given, ['format', format]])}"
      download
      onclick={download}
    >
      {name} <small>{use}</small>
    </a>
  {/each}
  {#if print}
    <a href={print} target="_blank" onclick={() => menu.hidePopover()}>
      Sheet music <small>to print or save as a PDF</small>
    </a>
  {/if}
</div>
