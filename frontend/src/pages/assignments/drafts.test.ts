import { beforeEach, expect, test, vi } from "vitest";

import { ApiError } from "../../api/client";
import { Drafts } from "./drafts.svelte";
import type { Draft } from "./types";

/** One answer on a server that writes only over the version that it is told. */
class Server {
  draft: Draft = { known: "", new: "", version: 0 };
  fault?: "down" | "answers lost";

  send = async (_: number, sent: Draft) => {
    if (this.fault === "down") throw new ApiError("Down", 0);
    if (sent.known !== this.draft.known && sent.version === this.draft.version) {
      this.draft = { ...sent, version: sent.version + 1 };
    }
    if (this.fault) throw new ApiError("Lost", 0);
    return { ...this.draft, saved: this.draft.known === sent.known };
  };
}

let server: Server;
let storage: Storage;

function openTab(send = server.send) {
  const drafts = new Drafts("ada", storage, send, () => {});
  drafts.open({ 1: server.draft });
  void drafts.save();
  return drafts;
}

const wait = () => vi.advanceTimersByTimeAsync(5000);

beforeEach(() => {
  vi.useFakeTimers();
  server = new Server();
  storage = Object.create({
    setItem: (key: string, value: string) => (storage[key] = value),
    removeItem: (key: string) => Reflect.deleteProperty(storage, key),
  });
});

test("typing on through a lost answer is no disagreement with oneself", async () => {
  const tab = openTab();
  server.fault = "answers lost";
  tab.type(1, "known", "one");
  await wait();
  tab.type(1, "known", "one two");
  server.fault = undefined;
  await wait();
  expect([server.draft.known, tab.unsaved, Object.keys(storage)]).toEqual(["one two", [], []]);
});

test("words typed in an outage are saved by the next visit", async () => {
  openTab(() => new Promise(() => {})).type(1, "known", "kept");
  await wait();
  openTab();
  await wait();
  expect(server.draft.known).toBe("kept");
});

test.each([
  [true, "stale"],
  [false, "newer"],
])("a stale tab holds both answers until the pupil chooses (own: %s)", async (mine, kept) => {
  const [stale, other] = [openTab(), openTab()];
  other.type(1, "known", "newer");
  await wait();
  stale.type(1, "known", "stale");
  await wait();
  expect([server.draft.known, stale.rival(1)?.known]).toEqual(["newer", "newer"]);
  stale.choose(1, mine);
  await wait();
  expect([server.draft.known, stale.of(1).known, stale.unsaved]).toEqual([kept, kept, []]);
});
