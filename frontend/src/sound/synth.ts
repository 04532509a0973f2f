/** The synthesizer that both workers use. */
import { SoundBankLoader, SpessaSynthProcessor } from "spessasynth_core";

import { SAMPLE_RATE, type Voice } from "./protocol";

/** The most frames that it renders at a time. */
export const BLOCK = 128;

export class Synth extends SpessaSynthProcessor {
  constructor(effectsEnabled: boolean) {
    super(SAMPLE_RATE, { eventsEnabled: false, effectsEnabled });
  }

  async open(soundfont: string) {
    const bank = SoundBankLoader.fromArrayBuffer(await (await fetch(soundfont)).arrayBuffer());
    this.soundBankManager.addSoundBank(bank, "main");
    await this.processorInitialized;
    this.setSystemParameter("gain", 2.5);
  }

  /** Any channel takes any voice, so there is no limit of sixteen and no special tenth. */
  choose(channel: number, { program, drums }: Voice) {
    while (this.midiChannels.length <= channel) this.createMIDIChannel();
    this.midiChannels[channel]?.setDrums(drums);
    this.programChange(channel, program);
  }
}
