/** The typed API. A call resolves to its data, or throws an error worded for people. */
import createClient, { type Middleware } from "openapi-fetch";
import type { Readable } from "openapi-typescript-helpers";

import type { paths } from "./schema";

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

export const api = createClient<paths>();
api.use(conventions);

/** The client widens tuples to arrays, so the caller names the shape that it is checked against. */
export async function data<T>(call: Promise<{ data?: Readable<NoInfer<T>> }>): Promise<T> {
  return (await call).data as T;
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Repeat a call for as long as the server is out of reach. */
export async function patiently<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ApiError) || ![0, 502, 503].includes(error.status)) throw error;
      await pause(1000);
    }
  }
}
