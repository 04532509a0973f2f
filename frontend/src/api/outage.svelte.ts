/**
 * Sending a request again and again, while the server or the network is away.
 *
 * GET and PUT are safe to repeat. Any other request carries a key, by which the server does it only
 * once. Writes that are held up wait in line, so that an earlier one never lands on a later.
 */
import { nanoid } from "nanoid";

const [FIRST_WAIT, LONGEST_WAIT] = [250, 3000];
const PATIENCE = 10 * 60_000;
const UNAVAILABLE = [502, 503, 504]; // from Motet, or from a proxy that cannot reach it
const OUT_OF_REACH = "Motet cannot be reached.";

class Outage {
  /** Why requests are being held up, while any is. */
  reason = $state("");
  /** How many of them would be lost if the page were closed. */
  unsaved = 0;

  private held = 0;
  private line: Promise<unknown> = Promise.resolve();

  /** Like `fetch`, but it rejects only when its patience has run out. */
  send = async (request: Request): Promise<Response> => {
    const deadline = Date.now() + PATIENCE;
    const writes = request.method !== "GET";
    if (writes && request.method !== "PUT") request.headers.set("Idempotency-Key", nanoid());
    const outcome = writes && this.unsaved ? "" : await once(request);
    if (outcome instanceof Response) return outcome;
    if (!writes) return this.persist(request, deadline);
    this.unsaved++;
    const turn = this.line.then(() => this.persist(request, deadline));
    this.line = turn.catch(() => {});
    return turn.finally(() => this.unsaved--);
  };

  /** Whatever `work` gives as the `reason` is shown until it ends. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    this.held++;
    try {
      return await work();
    } finally {
      if (!--this.held) this.reason = "";
    }
  }

  private persist(request: Request, deadline: number): Promise<Response> {
    return this.during(async () => {
      for (let wait = FIRST_WAIT; ; wait = Math.min(wait * 1.6, LONGEST_WAIT)) {
        const outcome = await once(request);
        if (outcome instanceof Response) return outcome;
        if (Date.now() > deadline) throw new Error(outcome);
        this.reason = outcome;
        await pause(wait * (0.5 + Math.random())); // so that a class does not return all at once
      }
    });
  }
}

export const outage = new Outage();

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The whole response, or else why there is none yet. */
async function once(request: Request): Promise<Response | string> {
  try {
    const response = await fetch(request.clone());
    const body = await response.blob(); // the line may drop half way through it
    if (UNAVAILABLE.includes(response.status)) {
      return JSON.parse(await body.text()).detail ?? OUT_OF_REACH;
    }
    return new Response(body.size ? body : null, response);
  } catch {
    request.signal.throwIfAborted();
    return navigator.onLine === false ? "You are offline." : OUT_OF_REACH;
  }
}
