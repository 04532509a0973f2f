/** The page's way out to the loudspeakers, and their clock. */
import { SAMPLE_RATE } from "./protocol";

const LIMITER_DELAY = 0.006; // it looks this many seconds ahead

class Speakers {
  /** Whether the browser lets this page sound. It does once the person has clicked or typed. */
  allowed = $state(false);
  private opened?: { context: AudioContext; output: AudioNode };

  get context(): AudioContext {
    return this.open().context;
  }

  get output(): AudioNode {
    return this.open().output;
  }

  /** Resolves once sound is allowed: at once within a click or key press, else at the next. */
  wake(): Promise<void> {
    return this.context.resume();
  }

  /** The context's time for the sound that reaches the ear at a moment of `performance.now()`. */
  heardAt(moment: number): number {
    const { context } = this;
    const { contextTime, performanceTime } = context.getOutputTimestamp();
    // There is no timestamp until the first sound has left.
    const [time, then] =
      contextTime && performanceTime
        ? [contextTime, performanceTime]
        : [context.currentTime - (context.outputLatency || 0), performance.now()];
    return time + (moment - then) / 1000 - LIMITER_DELAY;
  }

  /** One tick of a metronome, at the context's `time`. */
  tick(time: number, strong: boolean): AudioScheduledSourceNode {
    const tone = new OscillatorNode(this.context, { frequency: strong ? 1760 : 1175 });
    const level = new GainNode(this.context, { gain: strong ? 0.5 : 0.3 });
    level.gain.setTargetAtTime(0, time, 0.012);
    tone.connect(level).connect(this.output);
    tone.start(time);
    tone.stop(time + 0.08);
    return tone;
  }

  private open() {
    if (this.opened) return this.opened;
    // Otherwise Safari takes this for a ringtone, which an iPad set to silent does not play.
    if ("audioSession" in navigator) (navigator.audioSession as { type: string }).type = "playback";
    const context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
    // A limiter, so that a solo is loud enough and a full band does not clip.
    const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 20 });
    output.connect(context.destination);
    context.onstatechange = () => (this.allowed = context.state === "running");
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => this.allowed || void context.resume(), { capture: true });
    }
    return (this.opened = { context, output });
  }
}

export const speakers = new Speakers();
