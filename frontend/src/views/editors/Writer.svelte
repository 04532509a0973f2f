<script lang="ts">
  import type { Part, Playable } from "../../api/types";
  import type { Note } from "./notes";
  import type { Key } from "./pitches";

  interface Props {
    notes: Note[];
    drums: boolean;
    program: number;
    role: Part["role"];
    song: Playable;
    track: string;
    start: number;
    end: number;
    key: Key;
    readonly: boolean;
    onwrite: (add: Note[], remove: Note[]) => void;
  }
  let props: Props = $props();
</script>

<p>{props.notes.length} notes</p>
