/** What the page and its synthesizer workers say to each other. */

export const SAMPLE_RATE = 44100;

/** Whether the whole song goes round, or the stretch of it that does, in quarter notes. */
export type Loop = boolean | [from: number, to: number];

export type Order =
  | { type: "prepare"; soundfont: string }
  | { type: "load"; json: string }
  | { type: "seek"; position: number; skip: number; loop: Loop }
  | { type: "render"; take: number; loop: Loop };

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

export type Report = Chunk | { type: "ready" } | { type: "failed" };

/** A General MIDI program, or a drum kit. */
export interface Voice {
  program: number;
  drums: boolean;
}

export interface SampleOrder extends Voice {
  soundfont: string;
  pitch: number;
}

/** One note, held. A sound that does not die away goes round from `loopStart`, in seconds. */
export interface Sample {
  frames: Float32Array<ArrayBuffer>;
  loopStart?: number;
}

export const SAMPLE_VELOCITY = 100;
