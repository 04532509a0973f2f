/**
 * Notes that sound the moment they are asked for. The song's synthesizer runs half a second
 * ahead, so these are rendered beforehand and only have to be started.
 */
import { type Sample, SAMPLE_RATE, SAMPLE_VELOCITY, type Voice } from "./protocol";
import { speakers } from "./speakers.svelte";

const KEPT = 96; // samples, each up to half a megabyte
const RELEASE = 0.05;
const WORTH_WAITING = 400; // milliseconds, for a note whose sample was not ready

interface Ready {
  buffer: AudioBuffer;
  loopStart?: number;
}

type Start = (sample: Ready) => void;

export class Sampler {
  private worker?: Worker;
  private ready = new Map<string, Ready>();
  private wanted = new Map<string, Voice & { pitch: number; waiting: Start[] }>();
  private rendering?: string;

  constructor(private soundfont: () => string) {}

  /** Get some pitches ready, in this order and before any that were asked for earlier. */
  prepare(voice: Voice, pitches: number[]) {
    void speakers.wake();
    for (const pitch of pitches.toReversed()) this.want(voice, sampled(voice, pitch));
    this.renderNext();
  }

  /** Start a note, and give the function that ends it. A drum rings on regardless. */
  press(voice: Voice, pitch: number, velocity = 90): () => void {
    void speakers.wake();
    const { context, output } = speakers;
    const [root, asked] = [sampled(voice, pitch), performance.now()];
    const level = new GainNode(context, { gain: (velocity / SAMPLE_VELOCITY) ** 2 });
    let source: AudioBufferSourceNode | undefined;
    let held = true;

    const release = (after = 0) => {
      held = false;
      if (voice.drums || !source) return;
      level.gain.setTargetAtTime(0, context.currentTime + after, RELEASE);
      source.stop(context.currentTime + after + 8 * RELEASE);
    };
    const start = ({ buffer, loopStart }: Ready) => {
      if (!held && performance.now() - asked > WORTH_WAITING) return;
      const loop = loopStart ? { loop: true, loopStart, loopEnd: buffer.duration } : {};
      const playbackRate = 2 ** ((pitch - root) / 12);
      source = new AudioBufferSourceNode(context, { buffer, playbackRate, ...loop });
      source.connect(level).connect(output);
      source.start();
      if (!held) release(0.15);
    };

    const sample = this.ready.get(nameOf(voice, root));
    if (sample) start(sample);
    else this.want(voice, root, start);
    this.renderNext();
    return () => release(0.03);
  }

  /** Sound some pitches together, briefly. */
  sound(voice: Voice, pitches: number[], velocity = 90, seconds = 0.25) {
    for (const pitch of pitches) setTimeout(this.press(voice, pitch, velocity), seconds * 1000);
  }

  /** The last to be wanted is the first to be rendered. */
  private want({ program, drums }: Voice, pitch: number, ...starts: Start[]) {
    const name = nameOf({ program, drums }, pitch);
    if (this.ready.has(name)) return;
    const waiting = [...(this.wanted.get(name)?.waiting ?? []), ...starts];
    this.wanted.delete(name);
    this.wanted.set(name, { program, drums, pitch, waiting });
  }

  private renderNext() {
    const next = [...this.wanted].at(-1);
    if (this.rendering || !next) return;
    const [name, { program, drums, pitch }] = next;
    this.rendering = name;
    this.worker ??= new Worker(new URL("./sampler.worker.ts", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.giveUp();
    this.worker.onmessage = ({ data }: MessageEvent<Sample | null>) =>
      data ? this.keep(name, data) : this.giveUp();
    this.worker.postMessage({ soundfont: this.soundfont(), program, drums, pitch });
  }

  private keep(name: string, { frames, loopStart }: Sample) {
    const buffer = new AudioBuffer({ length: frames.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(frames, 0);
    this.ready.set(name, { buffer, loopStart });
    for (const old of [...this.ready.keys()].slice(0, -KEPT)) this.ready.delete(old);
    for (const start of this.wanted.get(name)?.waiting ?? []) start({ buffer, loopStart });
    this.wanted.delete(name);
    this.rendering = undefined;
    this.renderNext();
  }

  /** The next note that is asked for tries afresh. */
  private giveUp() {
    this.worker?.terminate();
    this.worker = this.rendering = undefined;
    this.wanted.clear();
  }
}

/** One sample serves three semitones, played a little faster or slower. */
function sampled({ drums }: Voice, pitch: number): number {
  return drums ? pitch : Math.round(pitch / 3) * 3;
}

function nameOf({ program, drums }: Voice, pitch: number): string {
  return `${program} ${drums} ${pitch}`;
}
