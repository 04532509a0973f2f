/** Renders single notes ahead of need, on a thread of their own so that no song waits for them. */
import { type Sample, SAMPLE_RATE, SAMPLE_VELOCITY, type SampleOrder } from "./protocol";
import { BLOCK, Synth } from "./synth";

const LENGTH = 1024 * BLOCK; // three seconds
const LOOP = 256 * BLOCK;

const synth = new Synth(false);
let opened: Promise<void> | undefined;

function render(order: SampleOrder): Sample {
  const [left, right] = [new Float32Array(LENGTH), new Float32Array(LENGTH)];
  synth.stopAllChannels(true);
  synth.choose(0, order);
  synth.noteOn(0, order.pitch, SAMPLE_VELOCITY);
  let length = 0;
  do {
    synth.process(left, right, length, BLOCK);
    length += BLOCK;
  } while (length < LENGTH && synth.voiceCount);
  const frames = left.slice(0, length).map((frame, i) => (frame + (right[i] ?? 0)) / 2);
  if (order.drums || length < LENGTH) return { frames };
  // Fade the end into what comes before the loop, so that the join cannot be heard.
  for (let i = 0; i < LOOP; i++) {
    const [at, turn] = [LENGTH - LOOP + i, (i / LOOP) * (Math.PI / 2)];
    frames[at] = (frames[at] ?? 0) * Math.cos(turn) + (frames[at - LOOP] ?? 0) * Math.sin(turn);
  }
  const fades = peak(frames.subarray(-LOOP)) < peak(frames) / 4;
  if (!fades) return { frames, loopStart: (LENGTH - LOOP) / SAMPLE_RATE };
  return { frames: frames.map((frame, i) => frame * Math.min(1, (LENGTH - i) / LOOP)) };
}

function peak(frames: Float32Array): number {
  return frames.reduce((most, frame) => Math.max(most, Math.abs(frame)), 0);
}

onmessage = async ({ data }: MessageEvent<SampleOrder>) => {
  try {
    await (opened ??= synth.open(data.soundfont));
    postMessage(render(data));
  } catch {
    postMessage(null);
  }
};
