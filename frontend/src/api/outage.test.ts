import { afterEach, beforeEach, expect, test, vi } from "vitest";

import { outage } from "./outage.svelte";

let answers: (Response | "lost")[];
let heard: { body: string; key: string | null }[];

const write = (body: string, method = "POST") =>
  outage.send(new Request("http://motet.test/api", { method, body }));

beforeEach(() => {
  [answers, heard] = [[], []];
  vi.useFakeTimers({ toFake: ["setTimeout", "Date"] });
  vi.stubGlobal("navigator", { onLine: true });
  vi.stubGlobal("fetch", async (request: Request) => {
    heard.push({ body: await request.text(), key: request.headers.get("Idempotency-Key") });
    const answer = answers.shift() ?? Response.json("done");
    if (answer === "lost") throw new TypeError("Failed to fetch");
    return answer;
  });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function until(done: () => unknown, step = 100) {
  while (!done()) await vi.advanceTimersByTimeAsync(step);
}

test("a write is sent again under one key, and says why it is held up", async () => {
  answers = ["lost", Response.json({ detail: "No database." }, { status: 503 })];
  const sending = write("a");
  await until(() => outage.reason === "No database.", 10);
  await until(() => !outage.unsaved);
  expect(await (await sending).json()).toBe("done");
  expect(heard).toEqual(Array(3).fill({ body: "a", key: heard[0]?.key }));
  expect(heard[0]?.key).toBeTruthy();
  expect(outage.reason).toBe("");
});

test("a later write never overtakes one that is held up", async () => {
  answers = ["lost", "lost", "lost"];
  void write("earlier", "PUT");
  await until(() => outage.reason, 10);
  void write("later", "PUT");
  await until(() => !outage.unsaved);
  expect(heard.map(({ body }) => body)).toEqual([...Array(4).fill("earlier"), "later"]);
});

test("a refusal is not tried again", async () => {
  answers = [Response.json({ detail: "The disk is full." }, { status: 507 })];
  expect((await write("a")).status).toBe(507);
  expect(heard).toHaveLength(1);
});

test("a write that never gets through gives up, and lets others go", async () => {
  answers = Array(1000).fill("lost");
  let failure: unknown;
  write("a").catch((error) => (failure = error));
  await until(() => failure, 5000);
  expect(failure).toEqual(new Error("Motet cannot be reached."));
  expect([outage.unsaved, outage.reason]).toEqual([0, ""]);
});
