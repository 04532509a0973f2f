<!-- A place to drop files, for those who may upload. They go to the library unless `onfiles` takes them. -->
<script lang="ts">
  import type { Library } from "../../api/library.svelte";
  import type { Piece } from "../../api/types";
  import DropZone from "../../ui/DropZone.svelte";

  interface Props {
    library: Library;
    title?: string;
    hint?: string;
    collection?: string;
    onread?: (piece: Piece) => void;
    onfiles?: (files: File[]) => void;
  }
  let {
    library,
    title = "Upload your own songs",
    hint = "Drop scores, MIDI files or a zip here, or click to choose.",
    collection,
    onread,
    onfiles = upload,
  }: Props = $props();

  async function upload(files: File[]) {
    // Kept now, since the dialog that holds this may close before the files have been read.
    const [to, using] = [library, !!onread];
    const upload = await to.upload(files, { collection, onread });
    // A page that has taken the songs need not report them. The library's page still does.
    const { unsent, files: tally } = upload.view;
    if (using && !(unsent + tally.waiting + tally.duplicate + tally.refused)) to.forget(upload);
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
