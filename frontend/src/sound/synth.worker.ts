/**
 * Renders sound a chunk at a time, off the page's thread. An AudioWorklet would be the usual
 * home for this, but browsers withhold it from the plain HTTP of a classroom network.
 */
import { SoundBankLoader, SpessaSynthProcessor } from "spessasynth_core";

import type { Playable } from "../api/types";
import { type Chunk, type Order, type Report, SAMPLE_RATE } from "./protocol";
import { Sequencer } from "./sequencer";

const BLOCK = 128;
const CHUNK = 32 * BLOCK;
const RING_OUT = SAMPLE_RATE; // frames for the last notes to die away

const synth = new SpessaSynthProcessor(SAMPLE_RATE, { eventsEnabled: false });
const sequencer = new Sequencer(synth);
let framesPastEnd = 0;

async function prepare(soundfont: string) {
  const response = await fetch(soundfont);
  synth.soundBankManager.addSoundBank(
    SoundBankLoader.fromArrayBuffer(await response.arrayBuffer()),
    "main",
  );
  await synth.processorInitialized;
  synth.setSystemParameter("gain", 2.5);
}

function load(song: Playable) {
  // Each part has its own channel, so there is no limit of sixteen and no special tenth.
  while (synth.midiChannels.length < song.parts.length) synth.createMIDIChannel();
  song.parts.forEach((part, channel) => {
    synth.midiChannels[channel]?.setDrums(part.drums);
    synth.programChange(channel, part.program);
  });
  sequencer.load(song);
}

function render(take: number, loop: boolean): Chunk {
  if (loop && sequencer.position >= sequencer.loop.end) sequencer.seek(sequencer.loop.start);
  const [left, right] = [new Float32Array(CHUNK), new Float32Array(CHUNK)];
  const from = sequencer.position;
  let frames = 0;
  do {
    sequencer.advance(BLOCK / SAMPLE_RATE, loop);
    synth.process(left, right, frames, BLOCK);
    frames += BLOCK;
  } while (frames < CHUNK && !(loop && sequencer.position >= sequencer.loop.end));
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
  if (order.type === "prepare") await prepare(order.soundfont);
  if (order.type === "load") load(order.song);
  if (order.type === "render") postMessage(render(order.take, order.loop));
  if (order.type === "seek") {
    synth.stopAllChannels(true);
    sequencer.seek(order.position);
  }
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<Order>) => {
  queue = queue
    .then(() => obey(data))
    .catch(() => postMessage({ type: "failed" } satisfies Report));
};
