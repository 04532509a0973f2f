/**
 * Renders sound a chunk at a time, off the page's thread. An AudioWorklet would be the usual
 * home for this, but browsers withhold it from the plain HTTP of a classroom network.
 */
import { type Chunk, type Loop, type Order, type Report, SAMPLE_RATE } from "./protocol";
import { Sequencer } from "./sequencer";
import { BLOCK, Synth } from "./synth";

const CHUNK = 32 * BLOCK;
const RING_OUT = SAMPLE_RATE; // frames for the last notes to die away

const synth = new Synth(true);
const sequencer = new Sequencer(synth);
let framesPastEnd = 0;

function render(take: number, loop: Loop): Chunk {
  sequencer.goRound(loop);
  const [left, right] = [new Float32Array(CHUNK), new Float32Array(CHUNK)];
  const from = sequencer.position;
  let frames = 0;
  do {
    // A loop's last block is cut short, so that it keeps time however often it goes round.
    const block = Math.max(
      1,
      Math.round(sequencer.advance(BLOCK / SAMPLE_RATE, loop) * SAMPLE_RATE),
    );
    synth.process(left, right, frames, block);
    frames += block;
  } while (frames < CHUNK && !sequencer.isDueRound(loop));
  framesPastEnd = sequencer.finished && !loop ? framesPastEnd + frames : 0;
  return {
    type: "chunk",
    take,
    left: left.subarray(0, frames),
    right: right.subarray(0, frames),
    from,
    to: sequencer.position,
    last: framesPastEnd > RING_OUT,
  };
}

async function obey(order: Order) {
  if (order.type === "prepare") {
    await synth.open(order.soundfont);
    postMessage({ type: "ready" } satisfies Report);
  }
  if (order.type === "load") sequencer.load(JSON.parse(order.json));
  if (order.type === "render") postMessage(render(order.take, order.loop));
  if (order.type === "seek") {
    synth.stopAllChannels(true);
    sequencer.seek(sequencer.after(order.position, order.skip, order.loop));
  }
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<Order>) => {
  queue = queue
    .then(() => obey(data))
    .catch(() => postMessage({ type: "failed" } satisfies Report));
};
