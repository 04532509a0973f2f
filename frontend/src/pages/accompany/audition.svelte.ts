/** Hearing a section with other fragments in its slots. The room is not told. */
import { api, data } from "../../api/client";
import { roomPath } from "../../api/rooms";
import type { Mix } from "../../api/types";
import { player } from "../../sound/player.svelte";
import { attempt } from "../../ui/toasts.svelte";
import type { Suggestion } from "./types";

const TRACK = "audition";

export class Audition {
  private wanted = $state<string>();
  private fetching = $state(false);
  private span = "";

  /** Make it while a component starts. It falls silent when the component goes. */
  constructor(private where: () => { room: string; section: string }) {
    player.prepare();
    $effect(() => () => this.stop());
  }

  /** The icon for the button of the audition with this name. */
  status(name: string): "play" | "pause" | "spinner" {
    if (name !== this.wanted) return "play";
    if (this.fetching || (player.isPlaying(TRACK) && player.waiting)) return "spinner";
    return player.isPlaying(TRACK) ? "pause" : "play";
  }

  async toggle(name: string, slots: Suggestion["slots"]) {
    if (this.status(name) !== "play") return this.stop();
    player.wake();
    [this.wanted, this.fetching] = [name, true];
    await attempt(async () => {
      const mix = await this.fetch(slots).catch((error) => (this.stop(), Promise.reject(error)));
      if (this.wanted === name) this.play(mix);
    });
    if (this.wanted === name) this.fetching = false;
  }

  private stop() {
    this.wanted = undefined;
    if (player.isPlaying(TRACK)) player.pause();
  }

  private fetch(slots: Suggestion["slots"]) {
    const { room, section } = this.where();
    const changes = Object.entries(slots).flatMap(([kind, source]) => [
      { at: ["shelf", source.song], to: 0 },
      { at: ["sections", section, "slots", kind], to: source },
    ]);
    return changes.length
      ? data<Mix>(
          api.POST("/api/rooms/{room_id}/audition", { ...roomPath(room), body: { changes } }),
        )
      : data<Mix>(api.GET("/api/rooms/{room_id}/mix", roomPath(room)));
  }

  /** One of the same length takes over without a break, so that the two are easy to compare. */
  private play({ song, spans }: Mix) {
    const span = spans.findLast(({ section }) => section === this.where().section);
    if (!span) throw new Error("That section has been removed.");
    const loop: [number, number] = [span.start, span.end];
    if (player.isPlaying(TRACK) && this.span === String(loop)) player.update(TRACK, song, loop);
    else player.play(TRACK, song, loop, { position: span === spans[0] ? song.start : span.start });
    this.span = String(loop);
  }
}
