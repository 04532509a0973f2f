<!-- A lesson whose music a new site has not yet read. It opens by itself once it can. -->
<script lang="ts">
  import { api } from "../../api/client";
  import { lessonPath } from "./types";

  let { ref, name, reason }: { ref: string; name: string; reason: string } = $props();

  $effect(() => {
    const ask = () => api.GET("/api/lessons/{ref}", lessonPath(ref));
    const timer = setInterval(
      () =>
        ask().then(
          () => location.reload(),
          () => {},
        ),
      2000,
    );
    return () => clearInterval(timer);
  });
</script>

<div class="page empty" role="status">
  <span class="icon spinner"></span>
  <h1>{name}</h1>
  <p>{reason} The lesson will open here as soon as it is ready.</p>
  <a class="button" href="/lessons/">All lessons</a>
</div>
