/** MIDI keyboards, where the browser offers them. */

/** A key going down, or at velocity 0 coming up, at a moment of `performance.now()`. */
export interface KeyEvent {
  pitch: number;
  velocity: number;
  time: number;
}

const [NOTE_OFF, NOTE_ON, CONTROL] = [0x80, 0x90, 0xb0];
const PEDAL = 64;

class Midi {
  state = $state<"missing" | "unasked" | "refused" | "open">(
    "requestMIDIAccess" in navigator ? "unasked" : "missing",
  );
  names = $state.raw<string[]>([]);
  /** While the pedal is down, the pitches that only it is holding. */
  private sustained?: number[];
  private listeners: ((event: KeyEvent) => void)[] = [];

  /** The browser asks the person's leave, so call this when they press a button. */
  async connect() {
    try {
      const access = await navigator.requestMIDIAccess();
      access.onstatechange = () => this.attach(access);
      this.attach(access);
      this.state = "open";
    } catch {
      this.state = "refused";
    }
  }

  /** Gives the function that stops listening. */
  listen(listener: (event: KeyEvent) => void): () => void {
    this.listeners.push(listener);
    return () => (this.listeners = this.listeners.filter((other) => other !== listener));
  }

  private attach(access: MIDIAccess) {
    const inputs = [...access.inputs.values()];
    this.names = inputs.map(({ name }) => name ?? "MIDI keyboard");
    for (const input of inputs) input.onmidimessage = (message) => this.receive(message);
  }

  private receive({ data, timeStamp: time }: MIDIMessageEvent) {
    const [status = 0, number = 0, value = 0] = data ?? [];
    const kind = status & 0xf0;
    if (kind === NOTE_ON && value) {
      this.sustained = this.sustained?.filter((pitch) => pitch !== number);
      this.tell({ pitch: number, velocity: value, time });
    } else if (kind === NOTE_ON || kind === NOTE_OFF) {
      if (this.sustained) this.sustained.push(number);
      else this.tell({ pitch: number, velocity: 0, time });
    } else if (kind === CONTROL && number === PEDAL) {
      const lifted = value < 64 ? this.sustained : [];
      this.sustained = value < 64 ? undefined : (this.sustained ?? []);
      for (const pitch of lifted ?? []) this.tell({ pitch, velocity: 0, time });
    }
  }

  private tell(event: KeyEvent) {
    for (const listener of this.listeners) listener(event);
  }
}

export const midi = new Midi();
