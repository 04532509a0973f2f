/** The page's one player. Whatever starts playing takes it over. */
import type { Playable } from "../api/types";
import { toasts } from "../ui/toasts.svelte";
import { type Chunk, type Order, type Report, SAMPLE_RATE } from "./protocol";

// Chunks in flight or queued: about half a second, which is how soon a change is heard.
const AHEAD = 5;

interface Queued {
  source: AudioBufferSourceNode;
  chunk: Chunk;
  start: number;
}

class Player {
  soundfont = "";
  /** Names what is loaded, so that each view can tell whether the player is its own. */
  track = $state<string>();
  playing = $state(false);
  /** Playing, but still waiting for the instruments. */
  waiting = $state(false);
  position = $state(0);

  private loop = false;
  private song?: Playable;
  private worker?: Worker;
  private audio?: { context: AudioContext; output: AudioNode };
  private queue: Queued[] = [];
  private take = 0; // chunks from before the last stop or seek carry an older number
  private nextFrame = 0;

  /** Fetch the instruments ahead of need. */
  prepare() {
    if (this.worker) return;
    this.worker = new Worker(new URL("./synth.worker.ts", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Report>) =>
      data.type === "chunk" ? this.enqueue(data) : this.fail();
    this.worker.onerror = () => this.fail();
    this.order({ type: "prepare", soundfont: this.soundfont });
  }

  isPlaying(track: string): boolean {
    return this.playing && this.track === track;
  }

  /** Call this within a click or key press: only then may a page start its sound. */
  wake() {
    this.prepare();
    this.audio ??= openAudio();
    void this.audio.context.resume();
  }

  play(track: string, song: Playable, loop = false) {
    this.wake();
    const resumable = this.track === track && this.position < (song.bars.at(-1)?.end ?? 0);
    this.seek(track, resumable ? this.position : song.start);
    this.pause();
    [this.song, this.loop] = [song, loop];
    this.order({ type: "load", song });
    this.begin();
  }

  pause() {
    this.take++;
    this.playing = this.waiting = false;
    for (const { source } of this.queue.splice(0)) source.stop();
  }

  /** Move the playhead. A track that was playing carries on from there. */
  seek(track: string, position: number) {
    const carryOn = this.isPlaying(track);
    this.pause();
    [this.track, this.position] = [track, position];
    if (carryOn) this.begin();
  }

  /** Give a playing track new notes, or turn its loop on or off, without stopping it. */
  update(track: string, song: Playable, loop: boolean) {
    if (!this.isPlaying(track)) return;
    this.loop = loop;
    if (!song.parts.length) this.pause();
    else if (JSON.stringify(song) !== JSON.stringify(this.song)) this.order({ type: "load", song });
    this.song = song;
  }

  private begin() {
    this.playing = this.waiting = true;
    this.nextFrame = 0;
    this.order({ type: "seek", position: this.position });
    for (let i = 0; i < AHEAD; i++) this.askForMore();
    this.follow(this.take);
  }

  private askForMore() {
    this.order({ type: "render", take: this.take, loop: this.loop });
  }

  private enqueue(chunk: Chunk) {
    if (chunk.take !== this.take || !this.audio) return;
    const { context, output } = this.audio;
    const buffer = context.createBuffer(2, chunk.left.length, SAMPLE_RATE);
    buffer.copyToChannel(chunk.left, 0);
    buffer.copyToChannel(chunk.right, 1);
    const source = new AudioBufferSourceNode(context, { buffer });
    // Counting in frames joins the chunks exactly. After a stall, start again from now.
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.nextFrame <= now) this.nextFrame = now + SAMPLE_RATE / 20;
    const start = this.nextFrame / SAMPLE_RATE;
    this.nextFrame += buffer.length;
    // Timers slow down in a background tab, but this event does not.
    source.onended = () => {
      if (chunk.take !== this.take) return;
      this.queue.shift();
      if (chunk.last) this.finish();
      else this.askForMore();
    };
    source.connect(output);
    source.start(start);
    this.queue.push({ source, chunk, start });
    this.waiting = false;
  }

  /** Keep `position` on what is being heard. */
  private follow(take: number) {
    if (take !== this.take) return;
    const now = this.audio?.context.currentTime ?? 0;
    const heard = this.queue.findLast(({ start }) => start <= now);
    if (heard) {
      const { from, to, left } = heard.chunk;
      const share = Math.min(1, ((now - heard.start) * SAMPLE_RATE) / left.length);
      this.position = from + share * (to - from);
    }
    requestAnimationFrame(() => this.follow(take));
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

function openAudio() {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  // A limiter, so that a solo is loud enough and a full band does not clip.
  const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 20 });
  output.connect(context.destination);
  return { context, output };
}

export const player = new Player();
