/** Keeps a class's pages current. The server names what changed, and the page asks for it again. */
import { WebSocket } from "partysocket";
import { untrack } from "svelte";

import { pause } from "../../api/client";

const NOT_A_MEMBER = 4404;
const BREATH = 250; // between refreshes, so that a burst of changes costs only a few
const POLL = { connected: 30_000, adrift: 4000 }; // it repairs whatever the socket missed

const sockets: Record<string, WebSocket> = {};

function connect(classId: string) {
  const url = `${location.origin.replace("http", "ws")}/classes/${classId}/socket`;
  const socket = new WebSocket(url, [], { minReconnectionDelay: 500, maxReconnectionDelay: 4000 });
  socket.onclose = ({ code }) => code === NOT_A_MEMBER && socket.close();
  return socket;
}

/**
 * Call `refresh` whenever one of `topics` is announced, or may have been missed. Calls never overlap.
 * It is also called every `poll` milliseconds. Use it while a component starts; it ends with the component.
 */
export function watch(
  classId: () => string,
  topics: string[],
  refresh: () => Promise<unknown>,
  poll = POLL.connected,
) {
  const id = $derived(classId());
  $effect(() => {
    const socket = (sockets[id] ??= connect(id));
    let [stale, busy, refreshed] = [false, false, Date.now()];

    async function catchUp() {
      stale = true;
      if (busy) return;
      for (busy = true; stale; await pause(BREATH)) {
        [stale, refreshed] = [false, Date.now()];
        await untrack(refresh).catch(() => {}); // the next poll tries again
      }
      busy = false;
    }

    const hear = ({ data }: MessageEvent) => topics.includes(data) && void catchUp();
    const timer = setInterval(() => {
      const patience = socket.readyState === WebSocket.OPEN ? poll : Math.min(poll, POLL.adrift);
      if (!document.hidden && Date.now() - refreshed > patience) void catchUp();
    }, 1000);
    socket.addEventListener("message", hear);
    socket.addEventListener("open", catchUp);
    return () => {
      stale = false;
      clearInterval(timer);
      socket.removeEventListener("message", hear);
      socket.removeEventListener("open", catchUp);
    };
  });
}
