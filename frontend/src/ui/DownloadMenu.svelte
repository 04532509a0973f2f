<script lang="ts" module>
  const FORMATS = {
    midi: ["MIDI", "for GarageBand and other studios"],
    musicxml: ["MusicXML", "for MuseScore and other notation programs"],
    svg: ["SVG", "a chart for slides and handouts"],
    csv: ["CSV", "for spreadsheets"],
    json: ["JSON", "for programs"],
  };
</script>

<script lang="ts">
  interface Props {
    url: string;
    query?: Record<string, string | number | undefined>;
    formats?: (keyof typeof FORMATS)[];
    label?: string;
    disabled?: boolean;
  }
  let {
    url,
    query = {},
    formats = ["midi", "musicxml"],
    label = "Download",
    disabled = false,
  }: Props = $props();
  const id = $props.id();
  let menu: HTMLElement;

  const given = $derived(
    Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    ),
  );
</script>

<button class="button" popovertarget={id} {disabled}>
  <span class="icon download"></span>{label}
</button>
<div bind:this={menu} {id} class="menu" popover>
  {#each formats as format (format)}
    {const [name, use] = $derived(FORMATS[format])}
    <a
      href="{url}?{new URLSearchParams([...given, ['format', format]])}"
      download
      onclick={() => menu.hidePopover()}
    >
      {name} <small>{use}</small>
    </a>
  {/each}
</div>
