/** What the player and its synthesizer worker say to each other. */
import type { Playable } from "../api/types";

export const SAMPLE_RATE = 44100;

export type Order =
  | { type: "prepare"; soundfont: string }
  | { type: "load"; song: Playable }
  | { type: "seek"; position: number }
  | { type: "render"; take: number; loop: boolean };

/** A moment of sound, and the stretch of the song that it covers, in quarter notes. */
export interface Chunk {
  type: "chunk";
  take: number;
  left: Float32Array<ArrayBuffer>;
  right: Float32Array<ArrayBuffer>;
  from: number;
  to: number;
  last: boolean;
}

export type Report = Chunk | { type: "failed" };
