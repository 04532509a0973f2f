/** A room's socket. Edits are kept, even across a reload, and resent until they are answered. */
import { nanoid } from "nanoid";
import { WebSocket } from "partysocket";

import { outage, pause } from "../../api/outage.svelte";
import type { Change, Room } from "../../api/types";
import { toasts } from "../../ui/toasts.svelte";
import { RoomState } from "./state.svelte";
import type { Cue, Edit, Message } from "./types";

const [NOT_A_MEMBER, TRY_AGAIN] = [4404, 4503];
const SYNC_EVERY = 4000; // it repairs lost broadcasts, and its answer proves the line is alive
const MOST_UNANSWERED = 3;
const GAP_GRACE = 250; // for messages that are only out of order

export class Connection {
  state = new RoomState();
  status = $state<"connecting" | "online" | "offline" | "shut out">("connecting");

  private socket: WebSocket;
  private storageKey: string;
  private unanswered = 0;
  private seqAtLastCheck = Infinity;
  private touching = "";
  private mending?: ReturnType<typeof setTimeout>;
  private tooFast = false;
  private awaiting: Record<string, (refused: string | null) => void> = {};

  constructor(
    room: Room,
    private onchanged: () => void,
  ) {
    this.storageKey = `motet:pending:${room.id}`;
    this.state.pending = JSON.parse(sessionStorage.getItem(this.storageKey) ?? "[]");
    const url = `${location.origin.replace("http", "ws")}/rooms/${room.id}/socket`;
    this.socket = new WebSocket(url, [], {
      minReconnectionDelay: 300 + Math.random() * 400,
      maxReconnectionDelay: 3000,
    });
    this.socket.onopen = () => this.greet();
    this.socket.onmessage = ({ data }) => [JSON.parse(data)].flat().forEach((m) => this.receive(m));
    this.socket.onclose = ({ code, reason }) => {
      if (this.status === "shut out") return;
      this.status = code === NOT_A_MEMBER ? "shut out" : "offline";
      if (code === NOT_A_MEMBER) this.socket.close();
      if (code === TRY_AGAIN && reason) this.explain(reason);
    };
    setInterval(() => this.keepAlive(), SYNC_EVERY);
  }

  /** Resolves to the reason if it is refused, which the person is also shown. */
  edit(changes: Change[], { machine = false, carry = false } = {}): Promise<string | null> {
    const id = nanoid();
    this.submit({ type: "edit", id, changes, machine, carry });
    return new Promise((resolve) => (this.awaiting[id] = resolve));
  }

  reverse(type: "undo" | "redo") {
    this.submit({ type, id: nanoid() });
  }

  restore(seq: number) {
    this.submit({ type: "restore", id: nanoid(), seq });
  }

  touch(at: string) {
    if (at !== this.touching) this.send({ type: "touch", at: (this.touching = at) });
  }

  cue(cue: Omit<Cue, "type" | "id">) {
    this.send({ type: "cue", id: nanoid(), ...cue });
  }

  private submit(edit: Edit) {
    this.state.pending = [...this.state.pending, edit];
    if (!this.tooFast) this.send(edit);
    this.remember();
  }

  /** Show why the server cannot take edits, until it has taken them all. */
  private explain(reason: string) {
    void outage.during(async () => {
      outage.reason = reason;
      while (this.status === "offline" || (this.status === "online" && this.state.pending.length)) {
        await pause(500);
      }
    });
  }

  private greet() {
    if (this.status === "offline") this.onchanged();
    this.unanswered = 0;
    this.state.reset();
    this.resend();
    this.sync();
    this.send({ type: "touch", at: this.touching });
  }

  private resend() {
    this.tooFast = false;
    for (const edit of this.state.pending) this.send(edit);
  }

  private receive(message: Message) {
    [this.status, this.unanswered] = ["online", 0];
    const { pending } = this.state;
    this.state.receive(message);
    if (this.state.pending !== pending) this.remember();
    if (message.type === "changed") this.onchanged();
    if (message.type === "receipt") this.answered(message);
    if (this.state.behind)
      this.mending ??= setTimeout(() => {
        this.mending = undefined;
        if (this.state.behind) this.sync();
      }, GAP_GRACE);
  }

  private answered({ id, refused, retry }: Extract<Message, { type: "receipt" }>) {
    this.tooFast ||= retry;
    if (retry) return;
    if (refused) toasts.show(refused);
    this.awaiting[id ?? ""]?.(refused);
    Reflect.deleteProperty(this.awaiting, id ?? "");
  }

  private keepAlive() {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (this.tooFast) this.resend();
    // While edits keep arriving in order, the line is alive and nothing is missing.
    const flowing = this.state.seq > this.seqAtLastCheck && !this.state.behind;
    this.seqAtLastCheck = this.state.seq;
    if (flowing) return;
    if (this.unanswered++ < MOST_UNANSWERED) this.sync();
    else this.socket.reconnect();
  }

  private sync() {
    this.send({ type: "sync", seq: this.state.seq, mix: this.state.mixSeq });
  }

  private send(request: { type: string } & Record<string, unknown>) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  private remember() {
    sessionStorage.setItem(this.storageKey, JSON.stringify(this.state.pending));
  }
}
