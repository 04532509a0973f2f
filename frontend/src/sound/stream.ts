/** Lays chunks of sound end to end on the speakers' clock, and knows which is heard when. */
import { type Chunk, SAMPLE_RATE } from "./protocol";
import { speakers } from "./speakers.svelte";

const HEAD_START = SAMPLE_RATE / 20;
const REMEMBERED = 40; // chunks, so that a key press from a moment ago can still be placed

interface Laid {
  start: number;
  end: number;
  from: number;
  to: number;
}

export class Stream {
  private laid: Laid[] = [];
  private sources = new Set<AudioScheduledSourceNode>();
  private nextFrame: number;

  /**
   * Given a `start` on the speakers' clock it keeps time, and drops sound that comes too late.
   * Without one it loses no sound, and waits instead.
   */
  constructor(private start?: number) {
    this.nextFrame = Math.round((start ?? 0) * SAMPLE_RATE);
  }

  /** Lay a chunk after the last. `done` is called once it has been heard or dropped. */
  add({ left, right, from, to }: Chunk, done: () => void): Laid {
    const { context, output } = speakers;
    // Counting in frames joins the chunks exactly.
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.start === undefined && this.nextFrame <= now) this.nextFrame = now + HEAD_START;
    const late = this.nextFrame < now;
    const start = this.nextFrame / SAMPLE_RATE;
    this.nextFrame += left.length;
    const laid = { start, end: this.nextFrame / SAMPLE_RATE, from, to };
    this.laid = [...this.laid.slice(-REMEMBERED), laid];
    if (late) {
      done();
      return laid;
    }
    const buffer = context.createBuffer(2, left.length, SAMPLE_RATE);
    buffer.copyToChannel(left, 0);
    buffer.copyToChannel(right, 1);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    source.start(start);
    // Timers slow down in a background tab, but the end of a source does not.
    this.keep(source, done);
    return laid;
  }

  tick(time: number, strong: boolean) {
    if (time >= speakers.context.currentTime) this.keep(speakers.tick(time, strong));
  }

  /** The place in the song that sounds at `time`. Before the start, it counts up to the start. */
  positionAt(time: number): number | undefined {
    const laid = this.laid.findLast(({ start }) => start <= time) ?? this.laid[0];
    if (!laid) return undefined;
    const share = Math.min(1, (time - laid.start) / (laid.end - laid.start));
    return laid.from + share * (laid.to - laid.from);
  }

  stop() {
    for (const source of this.sources) {
      source.onended = null;
      source.stop();
    }
  }

  private keep(source: AudioScheduledSourceNode, done?: () => void) {
    this.sources.add(source);
    source.onended = () => {
      this.sources.delete(source);
      done?.();
    };
  }
}
