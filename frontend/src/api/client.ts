/** The typed API. A call resolves to its data, or throws an error worded for people. */
import createClient, { type Middleware } from "openapi-fetch";
import type { Readable } from "openapi-typescript-helpers";

import { outage, pause } from "./outage.svelte";
import type { paths } from "./schema";

export { pause };

const PASSING = [0, 507]; // out of reach for longer than a request waits, or out of disk space

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export async function refusal(response: Response): Promise<ApiError> {
  const body = await response.json().catch(() => null);
  return new ApiError(body?.detail ?? "Something went wrong inside Motet.", response.status);
}

export function unreachable(): ApiError {
  return new ApiError("Motet cannot be reached. Check the connection and try again.", 0);
}

const conventions: Middleware = {
  onRequest({ request }) {
    request.headers.set("X-CSRFToken", /\bmotet_csrf=(\w+)/.exec(document.cookie)?.[1] ?? "");
  },
  async onResponse({ response }) {
    if (!response.ok) throw await refusal(response);
  },
  onError: unreachable,
};

export const api = createClient<paths>({ fetch: outage.send });
api.use(conventions);

/** The client widens tuples to arrays, so the caller names the shape that it is checked against. */
export async function data<T>(call: Promise<{ data?: Readable<NoInfer<T>> }>): Promise<T> {
  return (await call).data as T;
}

/** Repeat a call, which must be safe to repeat, for as long as the server cannot take it. */
export async function patiently<T>(call: () => Promise<T>): Promise<T> {
  const passing = (error: unknown) => {
    if (!(error instanceof ApiError) || !PASSING.includes(error.status)) throw error;
    outage.reason = error.message;
  };
  try {
    return await call();
  } catch (error) {
    passing(error);
  }
  return outage.during(async () => {
    for (;;) {
      await pause(2000);
      try {
        return await call();
      } catch (error) {
        passing(error);
      }
    }
  });
}
