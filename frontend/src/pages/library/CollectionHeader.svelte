<!-- A collection's name, who has it, and what can be done with it as a whole. -->
<script lang="ts">
  import { api, data } from "../../api/client";
  import type { Style } from "../../api/types";
  import Confirm from "../../ui/Confirm.svelte";
  import Title from "../../ui/Title.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { count } from "../../words";
  import ShareWithClass from "./ShareWithClass.svelte";
  import { changeCollection, collectionPath } from "./shelves";
  import type { Collection, Shelves } from "./types";

  interface Props {
    collection: Collection;
    shelves: Shelves;
    onchange: () => unknown;
    ondeleted: () => unknown;
  }
  let { collection, shelves, onchange, ondeleted }: Props = $props();
  let dialog = $state<"share" | "delete">();
  let learning = $state(false);

  const { title, shared_by } = $derived(collection);
  const classes = $derived(shelves.classes.filter(({ id }) => collection.classes.includes(id)));
  const onclose = () => (dialog = undefined);
  const rename = (title: string) => changeCollection(collection, { title }).then(onchange);

  async function learn() {
    const form = new FormData();
    form.set("title", title);
    form.set("collections", collection.id);
    learning = true;
    await attempt(async () => {
      const { ref } = await data<Style>(api.POST("/api/styles", { body: form as never }));
      location.assign(`/rules/${ref}/`);
    });
    learning = false;
  }
</script>

<header class="row spread">
  <div class="name">
    <Title {title} label="Collection name" rename={shared_by ? undefined : rename} />
    <p class="soft">
      {count(collection.pieces, "song")} ·
      {#if shared_by}Shared by {shared_by}
      {:else if classes.length}Shared with {classes.map((each) => each.title).join(", ")}
      {:else}Only you can see it{/if}
    </p>
  </div>
  <div class="row">
    {#if !shared_by}
      <button
        class="button quiet round"
        aria-label="Delete this collection"
        onclick={() => (dialog = "delete")}
      >
        <span class="icon trash"></span>
      </button>
    {/if}
    <button class="button" disabled={!collection.pieces || learning} onclick={learn}>
      <span class="icon {learning ? 'spinner' : 'lightbulb'}"></span>Learn its style
    </button>
    {#if !shared_by && shelves.classes.length}
      <button class="button" onclick={() => (dialog = "share")}>
        <span class="icon users"></span>Share with a class
      </button>
    {/if}
  </div>
</header>

{#if dialog === "share"}
  <ShareWithClass what={collection} {shelves} {onchange} {onclose} />
{:else if dialog === "delete"}
  <Confirm
    title="Delete the collection {title}?"
    consequence="Its songs stay in your library.{classes.length
      ? ' The classes that you shared it with lose it.'
      : ''}"
    verb="Delete"
    action={() =>
      api.DELETE("/api/collections/{collection_id}", collectionPath(collection)).then(ondeleted)}
    {onclose}
  />
{/if}

<style>
  .name {
    --title-size: clamp(1.7rem, 4vw, 2.3rem);
    flex: 1 1 auto;
    min-width: 0;
  }
</style>
