<!-- What holds for the whole song: its key, its swing, and the style of its made-up notes. -->
<script lang="ts">
  import { answer } from "../../api/answer.svelte";
  import { api, data } from "../../api/client";
  import type { StyleSummary } from "../../api/types";
  import Dialog from "../../ui/Dialog.svelte";
  import { attempt } from "../../ui/toasts.svelte";
  import { put } from "./changes";
  import KeySelect from "./KeySelect.svelte";
  import { getStudio } from "./studio.svelte";
  import type { Tonality } from "./types";

  let { onclose }: { onclose: () => void } = $props();

  const studio = getStudio();
  const styles = answer<StyleSummary[]>()(
    () => "all",
    () => api.GET("/api/styles"),
  );
  let carry = $state(true);

  const { key, swing, style } = $derived(studio.arrangement);
  const first = $derived(studio.state.mix?.key);
  const chosen = $derived(studio.room.styles[style ?? ""]);
  const offered = $derived(
    styles.value?.filter(({ state, title }) => state === "done" && title !== chosen) ?? [],
  );
  const written = $derived(
    studio.sections.some(([, { parts, chords }]) => Object.keys({ ...parts, ...chords }).length),
  );

  /** Choosing the other mode than the one heard turns every section to it. */
  function setKey(key?: Tonality) {
    const all = key && (studio.arrangement.one_mode || key.mode !== first?.mode);
    void studio.connection.edit([put(["key"], key), put(["one_mode"], !!all)], { carry });
  }

  async function chooseStyle(ref: string) {
    const keep = () => api.POST("/api/rooms/{room_id}/styles", { ...studio.path, body: { ref } });
    studio.edit(put(["style"], ref ? await data<string>(keep()) : null));
  }
</script>

<Dialog title="Key, swing and style" {onclose}>
  <fieldset class="stack" disabled={studio.readonly}>
    <div class="field">
      <label>
        Key
        <KeySelect
          value={key && first}
          unset="As the first section’s fragments"
          onchange={setKey}
        />
      </label>
      <small class="soft">Turn a major song minor, or the other way, to change its mood.</small>
      {#if written}
        <small>
          <label>
            <input type="checkbox" bind:checked={carry} /> Written notes and chords move too
          </label>
        </small>
      {/if}
    </div>
    <div class="field">
      <label>
        Swing: {swing ? `${swing}%` : "off"}
        <input
          type="range"
          step="10"
          value={swing}
          onchange={({ currentTarget }) => studio.edit(put(["swing"], currentTarget.valueAsNumber))}
        />
      </label>
      <small class="soft">Pairs of quick notes go long, short, as in jazz or a shuffle.</small>
    </div>
    <div class="field">
      <label>
        Style
        <select
          value={style ?? ""}
          onchange={({ currentTarget }) => attempt(() => chooseStyle(currentTarget.value))}
        >
          <option value="">No particular style</option>
          {#if style}<option value={style}>{chosen ?? "…"}</option>{/if}
          {#each offered as { ref, title } (ref)}<option value={ref}>{title}</option>{/each}
        </select>
      </label>
      <small class="soft">
        Where Motet has to make up notes or spread out a chord, it follows this style’s
        <a href="/rules/" target="_blank">learned rules</a>.
      </small>
    </div>
  </fieldset>
</Dialog>

<style>
  fieldset {
    padding: 0;
    border: 0;
  }
  .field > label {
    display: grid;
    gap: var(--s1);
  }
  label :global(select) {
    font-weight: 400;
  }
</style>
