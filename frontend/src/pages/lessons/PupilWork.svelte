<!-- One pupil's writing, as it now stands, for their teacher. -->
<script lang="ts" module>
  export interface Opened {
    pupil: Learner;
    exercise: string;
  }
</script>

<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api } from "../../api/client";
  import Answered from "../../ui/Answered.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { watch } from "../classes/live.svelte";
  import type { Learner, WrittenWork } from "./types";
  import WorkView from "./WorkView.svelte";

  let { classId, pupil, exercise, onclose }: Opened & { classId: string; onclose: () => void } =
    $props();

  let changes = $state(0);
  const work = answer<WrittenWork>()(
    () => ({ path: { class_id: classId, person_id: pupil.id }, query: { exercise }, changes }),
    ({ path, query }) =>
      api.GET("/api/classes/{class_id}/lessons/work/{person_id}", { params: { path, query } }),
  );
  watch(
    () => classId,
    ["lesson answers"],
    async () => changes++,
  );
</script>

<Dialog title={pupil.name} wide {onclose}>
  <Answered answer={work}>
    {#snippet children(found)}<WorkView work={found} />{/snippet}
  </Answered>
</Dialog>
