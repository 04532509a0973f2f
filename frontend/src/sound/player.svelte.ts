/** The page's one player. Whatever starts playing takes it over. */
import type { Playable } from "../api/types";
import { toasts } from "../ui/toasts.svelte";
import type { Chunk, Loop, Order, Report } from "./protocol";
import { Sampler } from "./sampler";
import { speakers } from "./speakers.svelte";
import { Stream } from "./stream";
import { beatsOf, secondsPerQuarter, ticksBetween } from "./time";

// Chunks in flight or queued: under half a second, which is how soon a change is heard.
const AHEAD = 5;
const TIME_TO_RENDER = 0.15; // seconds allowed for a first chunk that has to be on time

export interface Cue {
  position?: number;
  /** Seconds until `position` should be heard. Below zero, it joins that far in. */
  delay?: number;
  /** Tick through a bar first. */
  countIn?: boolean;
}

class Player {
  soundfont = "";
  /** Names what is loaded, so that each view can tell whether the player is its own. */
  track = $state<string>();
  playing = $state(false);
  /** Playing, but still waiting for the instruments, or for the browser to allow sound. */
  waiting = $state(false);
  position = $state(0);
  loop = $state.raw<Loop>(false);
  metronome = $state(false);
  /** The beat of the count-in that is being heard, from 1, and otherwise 0. */
  count = $state(0);
  /** Single notes, for keys and editors. They sound over whatever is playing. */
  readonly live = new Sampler(() => this.soundfont);

  private song?: Playable;
  private json = "";
  private worker?: Worker;
  private ready?: Promise<void>;
  private stream?: Stream;
  private take = 0; // chunks from before the last stop or seek carry an older number

  /** Whether the browser has let this page sound yet. Any click or key press lets it. */
  get allowed(): boolean {
    return speakers.allowed;
  }

  /** Fetch the instruments ahead of need. */
  prepare() {
    if (this.worker) return;
    const worker = new Worker(new URL("./synth.worker.ts", import.meta.url), { type: "module" });
    this.worker = worker;
    this.ready = new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if (data.type === "chunk") this.enqueue(data);
        else if (data.type === "ready") resolve();
        else this.fail();
      };
    });
    worker.onerror = () => this.fail();
    this.order({ type: "prepare", soundfont: this.soundfont });
  }

  isPlaying(track: string): boolean {
    return this.playing && this.track === track;
  }

  /** Call this within a click or key press: only then may a page start its sound. */
  wake() {
    this.prepare();
    void speakers.wake();
  }

  play(track: string, song: Playable, loop: Loop = false, cue: Cue = {}) {
    const resumable = this.track === track && this.position < (song.bars.at(-1)?.end ?? 0);
    this.pause();
    this.position = cue.position ?? (resumable ? this.position : song.start);
    [this.track, this.loop, this.json] = [track, loop, ""];
    this.prepare();
    this.load(song);
    void this.begin(song, cue);
  }

  pause() {
    this.take++;
    this.playing = this.waiting = false;
    this.count = 0;
    this.stream?.stop();
    this.stream = undefined;
  }

  /** Move the playhead. A track that was playing carries on from there. */
  seek(track: string, position: number) {
    const carryOn = this.isPlaying(track);
    this.pause();
    [this.track, this.position] = [track, position];
    if (carryOn && this.song) void this.begin(this.song, {});
  }

  /** Give a playing track new notes, and perhaps a new loop, without stopping it. */
  update(track: string, song: Playable, loop = this.loop) {
    if (!this.isPlaying(track)) return;
    this.loop = loop;
    if (!song.bars.length) this.pause();
    else if (song !== this.song) this.load(song);
  }

  /** The place that was being heard at an event's `timeStamp`, allowing for the speakers' delay. */
  positionAt(moment: number): number | undefined {
    return this.stream?.positionAt(speakers.heardAt(moment));
  }

  private load(song: Playable) {
    const json = JSON.stringify(song);
    if (json !== this.json) this.order({ type: "load", json });
    [this.song, this.json] = [song, json];
  }

  private async begin(song: Playable, { delay, countIn }: Cue) {
    const { take, position } = this;
    const due = delay === undefined ? undefined : performance.now() + delay * 1000;
    this.playing = this.waiting = true;
    await Promise.all([this.ready, speakers.wake()]);
    if (take !== this.take) return;

    const soonest = speakers.context.currentTime + TIME_TO_RENDER;
    const bar = song.bars.find(({ end }) => position < end);
    const beat = (bar?.beat ?? 1) * secondsPerQuarter(song, position);
    const counts = countIn && bar ? beatsOf(bar).map((_, i) => soonest + i * beat) : [];
    const wanted = due === undefined ? soonest + counts.length * beat : speakers.heardAt(due);
    const start = Math.max(wanted, soonest);
    this.stream = new Stream(due !== undefined || countIn ? start : undefined);
    for (const time of counts) this.stream.tick(time, time === soonest);
    this.order({ type: "seek", position, skip: start - wanted, loop: $state.snapshot(this.loop) });
    for (let i = 0; i < AHEAD; i++) this.askForMore();

    // Keep `position` and `count` on what is being heard.
    const follow = () => {
      if (take !== this.take) return;
      const now = speakers.heardAt(performance.now());
      this.count = now < start ? counts.filter((time) => time <= now).length : 0;
      if (now >= start) this.position = this.stream?.positionAt(now) ?? this.position;
      requestAnimationFrame(follow);
    };
    follow();
  }

  private askForMore() {
    this.order({ type: "render", take: this.take, loop: $state.snapshot(this.loop) });
  }

  private enqueue(chunk: Chunk) {
    const { stream, song } = this;
    if (chunk.take !== this.take || !stream || !song) return;
    this.waiting = false;
    const laid = stream.add(chunk, () => (chunk.last ? this.finish() : this.askForMore()));
    if (!this.metronome) return;
    for (const { position, strong } of ticksBetween(song, chunk.from, chunk.to)) {
      stream.tick(laid.start + (position - chunk.from) * secondsPerQuarter(song, position), strong);
    }
  }

  private finish() {
    this.pause();
    this.track = undefined;
  }

  private fail() {
    if (this.playing) toasts.show("The instruments could not be loaded. Press play to try again.");
    this.pause();
    this.worker?.terminate();
    this.worker = undefined;
  }

  private order(order: Order) {
    this.worker?.postMessage(order);
  }
}

export const player = new Player();
