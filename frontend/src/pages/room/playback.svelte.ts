/** What one person hears of a room: the whole song or a section, a solo, or the host's cue. */
import { untrack } from "svelte";

import type { Mix, Playable } from "../../api/types";
import { player } from "../../sound/player.svelte";
import type { Loop } from "../../sound/protocol";
import type { Studio } from "./studio.svelte";

export const TRACK = "room";
const WARNING = 0.6; // seconds from the host's press, for every device to get ready

export class Playback {
  /** Tracks to hear by themselves. Unlike muting, this is nobody else's business. */
  solo = $state.raw<string[]>([]);
  sectionOnly = $state(false);

  constructor(private studio: Studio) {
    const ready = $derived(Boolean(this.song));
    $effect(() => {
      const cue = this.cue;
      if (cue && ready) untrack(() => (cue.playing ? this.join() : this.stop()));
    });
  }

  song = $derived.by(() => {
    const song = this.studio.state.mix?.song;
    if (!song?.parts.some(({ name }) => this.solo.includes(name))) return song;
    // The others keep their places, by which the notation knows them.
    const parts = song.parts.map((p) => (this.solo.includes(p.name) ? p : { ...p, notes: [] }));
    return { ...song, parts };
  });

  loop = $derived.by<Loop>(() => {
    const { span } = this.studio;
    return this.sectionOnly && span ? [span.start, span.end] : true;
  });

  /** The host's latest cue. One left behind by a host who has gone counts for nothing. */
  cue = $derived.by(() => {
    const { cue, here } = this.studio.state;
    const hosted = Object.values(here).some(({ person }) => person === this.studio.room.owner);
    return hosted ? cue : undefined;
  });

  get playing() {
    return player.isPlaying(TRACK);
  }

  get position() {
    return this.playing ? player.position : undefined;
  }

  /** Loop the chosen section from its start. */
  playSection() {
    this.sectionOnly = true;
    const position = this.studio.span?.start;
    if (this.song) player.play(TRACK, this.song, this.loop, { position });
  }

  /** Go to the chosen section, unless the whole song is playing. */
  visit() {
    if (this.playing && this.sectionOnly) this.playSection();
    else if (!player.playing && this.studio.span) player.seek(TRACK, this.studio.span.start);
  }

  playSong() {
    this.sectionOnly = false;
    if (this.song) player.play(TRACK, this.song, this.loop, { position: this.song.start });
  }

  stop() {
    if (this.playing) player.pause();
  }

  /** As the host, start everyone's playback together, or stop it. */
  give(playing: boolean) {
    const { loop } = this;
    const position = Array.isArray(loop) ? loop[0] : (this.song?.start ?? 0);
    player.wake();
    this.studio.connection.cue({ playing, position, loop, delay: WARNING });
  }

  /** Come in wherever the others have got to. */
  join() {
    if (!this.cue || !this.song) return;
    const { position, loop, delay, heard } = this.cue;
    const since = (performance.now() - heard) / 1000;
    player.play(TRACK, this.song, loop, { position, delay: delay - since });
  }
}

/** One section of a mix, to play once, with its bars numbered from 1. With no such section, the whole song. */
export function excerpt({ song, spans }: Mix, section: string): Playable {
  const span = spans.find((each) => each.section === section);
  if (!span) return song;
  const start = span === spans[0] ? song.start : span.start;
  const bars = song.bars
    .filter(({ end }) => start < end && end <= span.end)
    .map((bar) => ({ ...bar, number: bar.number - span.first_bar + 1 }));
  return { ...song, start, bars };
}
