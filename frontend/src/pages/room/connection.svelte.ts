/** A room's socket. Changes are kept, even across a reload, and resent until they are answered. */
import { nanoid } from "nanoid";
import { WebSocket } from "partysocket";

import type { Change, Edit, Message, Room } from "../../api/types";
import { toasts } from "../../ui/toasts.svelte";
import { RoomState } from "./state.svelte";

const NOT_A_MEMBER = 4404;
const SYNC_EVERY = 4000; // it repairs lost broadcasts, and its answer proves the line is alive
const MOST_UNANSWERED = 3;

export class Connection {
  state = new RoomState();
  status = $state<"connecting" | "online" | "offline" | "shut out">("connecting");

  private socket: WebSocket;
  private storageKey: string;
  private unanswered = 0;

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
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = ({ code }) => {
      if (this.status === "shut out") return;
      this.status = code === NOT_A_MEMBER ? "shut out" : "offline";
      if (code === NOT_A_MEMBER) this.socket.close();
    };
    setInterval(() => this.keepAlive(), SYNC_EVERY);
  }

  edit(edit: Edit) {
    this.submit({ type: "edit", id: nanoid(), edit });
  }

  undo() {
    this.submit({ type: "undo", id: nanoid() });
  }

  private submit(change: Change) {
    this.state.pending = [...this.state.pending, change];
    this.remember();
    this.send(change);
  }

  private greet() {
    if (this.status === "offline") this.onchanged();
    this.unanswered = 0;
    this.state.reset();
    for (const change of this.state.pending) this.send(change);
    this.sync();
  }

  private receive(message: Message) {
    [this.status, this.unanswered] = ["online", 0];
    this.state.receive(message);
    if (message.type === "changed") this.onchanged();
    if (message.type === "receipt") {
      this.remember();
      if (message.refused) toasts.show(message.refused);
    }
  }

  private keepAlive() {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (this.unanswered++ < MOST_UNANSWERED) this.sync();
    else this.socket.reconnect();
  }

  private sync() {
    this.send({ type: "sync", seq: this.state.unbroken, mix: this.state.mixSeq });
  }

  private send(request: Change | { type: "sync"; seq: number; mix: number }) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  private remember() {
    sessionStorage.setItem(this.storageKey, JSON.stringify(this.state.pending));
  }
}
