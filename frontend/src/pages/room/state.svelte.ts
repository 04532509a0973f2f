/**
 * What this browser knows of a room. Messages may come late, twice or not at all, so each carries
 * a number and only a newer one counts.
 */
import type { Arrangement, Change, Entry, Message, Mix } from "../../api/types";

const RECENT = 30;

export class RoomState {
  seq = $state(-1);
  mixSeq = $state(-1);
  /** Null when the server could not render the arrangement. */
  mix = $state.raw<Mix | null>();
  entries = $state.raw<Entry[]>([]);
  /** Changes that the server has not yet answered, oldest first. */
  pending = $state.raw<Change[]>([]);
  /** The person behind each open connection. */
  here = $state<Record<string, number>>({});

  private stored = $state.raw<Arrangement>();

  /** The stored arrangement, with this person's pending choices shown at once on top. */
  arrangement = $derived(this.stored && this.pending.reduce(preview, this.stored));

  /** The newest entry up to which none is missing. */
  get unbroken(): number {
    const gap = this.entries.find((entry, i) => this.entries[i + 1]?.seq !== entry.seq + 1);
    return gap?.seq ?? 0;
  }

  /** After a new connection, believe the server whatever its numbers are. */
  reset() {
    [this.seq, this.mixSeq, this.here, this.entries] = [-1, -1, {}, []];
  }

  receive(message: Message) {
    if (message.type === "log") {
      const fresh = message.entries.filter(({ seq }) => !this.entries.some((e) => e.seq === seq));
      this.entries = [...this.entries, ...fresh].sort((a, b) => a.seq - b.seq).slice(-RECENT);
      if (message.seq > this.seq) [this.seq, this.stored] = [message.seq, message.arrangement];
    } else if (message.type === "mix" && message.seq > this.mixSeq) {
      [this.mixSeq, this.mix] = [message.seq, message.mix];
    } else if (message.type === "receipt") {
      this.pending = this.pending.filter(({ id }) => id !== message.id);
    } else if (message.type === "presence") {
      const others = Object.entries(this.here).filter(([key]) => key !== message.connection);
      this.here = Object.fromEntries(others);
      if (message.here) this.here[message.connection] = message.person;
    }
  }
}

function preview(arrangement: Arrangement, change: Change): Arrangement {
  if (change.type !== "edit") return arrangement;
  const { edit } = change;
  const [section] = arrangement.sections;
  if (edit.type === "tempo") return { ...arrangement, tempo: edit.tempo };
  if (edit.type === "prefer")
    return { ...arrangement, sections: [{ ...section, first: edit.first }] };
  if (edit.type !== "place") return arrangement;
  const slots = Object.fromEntries(Object.entries(section.slots).filter(([k]) => k !== edit.kind));
  if (edit.source) slots[edit.kind] = edit.source;
  return { ...arrangement, sections: [{ ...section, slots }] };
}
