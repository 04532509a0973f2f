<!-- A place to drop files, for those who may upload. They go to the library unless `onfiles` takes them. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import DropZone from "../../ui/DropZone.svelte";

  interface Props {
    library: Library;
    title?: string;
    hint?: string;
    onread?: (piece: Piece) => void;
    onfiles?: (files: File[]) => void;
  }
  let {
    library,
    title = "Upload your own songs",
    hint = "Drop MIDI or MusicXML files here, or click to choose.",
    onread,
    onfiles = upload,
  }: Props = $props();

  function upload(files: File[]) {
    // Kept now, since the dialog that holds this may close before a file has been read.
    const done = onread;
    for (const file of files) void library.upload(file).then((piece) => piece && done?.(piece));
  }
</script>

{#if library.listing?.may_upload}
  <DropZone {title} {hint} {onfiles} />
{:else if library.listing}
  <p class="notice">
    To bring your own MIDI and MusicXML files,
    <a href="/account/login/?next={encodeURIComponent(location.pathname)}">sign in</a> or
    <a href="/account/signup/?next={encodeURIComponent(location.pathname)}">make an account</a>.
    Your work comes with you.
  </p>
{/if}
