/**
 * What this browser knows of a room. Messages may come late, twice or not at all, so edits count
 * only in their numbered order, and a gap among them is mended by asking for the whole arrangement.
 */
import type { Arrangement, Change, Entry, Mix } from "../../api/types";
import { replay } from "./changes";
import type { Cue, Edit, Message } from "./types";

const RECENT = 30;

export class RoomState {
  seq = $state(-1);
  mixSeq = $state(-1);
  /** Null when the server could not render the arrangement, and `problem` says why. */
  mix = $state.raw<Mix | null>();
  problem = $state<string | null>(null);
  entries = $state.raw<Entry[]>([]);
  /** This person's edits that the stored arrangement does not yet show, oldest first. */
  pending = $state.raw<Edit[]>([]);
  /** The person behind each open connection, and what they are touching. */
  here = $state.raw<Record<string, { person: number; at: string }>>({});
  cue = $state.raw<Cue & { heard: number }>();

  stored = $state.raw<Arrangement>();

  private early: Record<number, { entry: Entry; changes: Change[] }> = {};
  private receipts: Record<string, number> = {};

  /** The stored arrangement, with this person's pending edits shown at once on top. */
  arrangement = $derived(
    this.stored &&
      replay(
        this.stored,
        this.pending.flatMap((edit) => (edit.type === "edit" ? edit.changes : [])),
      ),
  );

  /** Whether it has heard of an edit that it cannot show yet. */
  get behind(): boolean {
    return Object.keys(this.early).length + Object.keys(this.receipts).length > 0;
  }

  /** After a new connection, believe the server whatever its numbers are. */
  reset() {
    [this.seq, this.mixSeq, this.here, this.early] = [-1, -1, {}, {}];
  }

  receive(message: Message) {
    switch (message.type) {
      case "log":
        if (message.arrangement && message.seq > this.seq)
          [this.seq, this.stored, this.entries] = [
            message.seq,
            message.arrangement,
            message.entries,
          ];
        return this.advance();
      case "edit":
        this.early[message.entry.seq] = message;
        return this.advance();
      case "receipt":
        if (message.id && !message.retry) this.receipts[message.id] = message.seq ?? -1;
        return this.advance();
      case "mix": {
        const { seq, moved } = message;
        if (seq <= this.mixSeq) return;
        [this.mixSeq, this.mix, this.problem] = [seq, message.mix, message.problem];
        this.entries = this.entries.map((e) => (e.seq === seq ? { ...e, moved } : e));
        return;
      }
      case "presence": {
        const { connection, person, at, here } = message;
        this.here = replay(this.here, [{ at: [connection], to: here ? { person, at } : null }]);
        return;
      }
      case "cue":
        if (message.id !== this.cue?.id) this.cue = { ...message, heard: performance.now() };
    }
  }

  private advance() {
    for (let next; this.stored && this.seq >= 0 && (next = this.early[this.seq + 1]); this.seq++) {
      this.stored = replay(this.stored, next.changes);
      this.entries = [...this.entries, next.entry].slice(-RECENT);
    }
    const waiting = ({ id }: Edit) =>
      (this.receipts[id] ?? Infinity) > this.seq && !this.entries.some((entry) => entry.id === id);
    if (!this.pending.every(waiting)) this.pending = this.pending.filter(waiting);
    this.early = kept(this.early, ({ entry }) => entry.seq > this.seq);
    this.receipts = kept(this.receipts, (seq) => seq > this.seq);
  }
}

function kept<Value>(record: Record<string, Value>, keep: (value: Value) => boolean) {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => keep(value)));
}
