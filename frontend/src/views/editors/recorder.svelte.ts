/** Loops the section being written, and writes down what is played over it. */
import { player } from "../../sound/player.svelte";
import { secondsPerQuarter } from "../../sound/time";
import type { Editor } from "./editor.svelte";
import type { KeyEvent } from "./midi.svelte";
import { clamp, type Note } from "./notes";
import { Take } from "./take";

// Each time round is one edit, made this many milliseconds before it should be heard again.
const NOTICE = 1200;
const LONGEST_UNSAVED = 30_000;

export class Recorder {
  /** What has been played and is not written yet. Nothing, unless it is recording. */
  played = $state.raw<Note[]>();
  readonly recording = $derived(this.played !== undefined);
  countIn = $state(true);
  private take?: Take;
  private loop?: [number, number];
  private timer?: ReturnType<typeof setInterval>;

  constructor(private editor: Editor) {}

  /** Milliseconds to a quarter note. */
  private get pace(): number {
    return 1000 * secondsPerQuarter(this.editor.part.song, this.editor.part.start);
  }

  play(countIn = false) {
    const { track, song, start, end } = this.editor.part;
    this.loop = [start, end];
    player.play(track, song, this.loop, { position: start, countIn });
  }

  record() {
    const take = (this.take = new Take(this.editor.length, this.pace));
    this.played = [];
    this.play(this.countIn);
    this.timer = setInterval(() => {
      [take.length, take.pace] = [this.editor.length, this.pace];
      const due = clamp(take.length * take.pace - NOTICE, NOTICE / 2, LONGEST_UNSAVED);
      if (take.age(performance.now()) > due) this.write(take.collect());
      this.played = take.notesAt(performance.now());
    }, 50);
  }

  /** The loop plays on. */
  stop() {
    clearInterval(this.timer);
    this.write(this.take?.finish(performance.now()) ?? []);
    this.take = this.played = undefined;
  }

  hear({ pitch, velocity, time }: KeyEvent) {
    const position = player.positionAt(time);
    if (!velocity) this.take?.lift(pitch, time);
    else if (position !== undefined) {
      this.take?.press(pitch, velocity, position - this.editor.part.start, time);
    }
  }

  /** Follow the song as people edit it, and stop recording when the loop has gone. */
  keepUp() {
    const { track, song, start, end, readonly } = this.editor.part;
    const ours = player.isPlaying(track) && String(player.loop) === String(this.loop);
    if (this.recording && (!ours || readonly)) this.stop();
    if (ours && String(this.loop) !== String([start, end])) this.loop = [start, end];
    player.update(track, song, ours ? this.loop : undefined);
  }

  private write(notes: Note[]) {
    if (!notes.length) return;
    this.editor.write([], notes, "Recorded");
    const { said } = this.editor;
    this.editor.select([]);
    this.editor.said = said;
  }
}
