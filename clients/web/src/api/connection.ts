// Every request goes through here. One that meets a lost connection or needs a token waits, and
// is sent again, so that callers see only answers and real refusals.
import { signal } from "@preact/signals";
import { stored } from "../state/storage";
import type { Options, Place, Span } from "./types";

export const token = stored("token", "");
export const isOffline = signal(false);
export const needsToken = signal(false);

/** A refusal by the daemon. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly place?: Place,
    /** The option that it is about. */
    readonly option?: string,
    /** Where in the `ltl` option. */
    readonly span?: Span,
  ) {
    super(message);
  }
}

export interface Call {
  method?: string;
  options?: Options;
  body?: BodyInit;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

const RETRY_MS = 1000;
/** How often a request may fail although the daemon is well, before it is given up. */
const MOST_FAILURES = 3;

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function isHealthy(): Promise<boolean> {
  const response = await fetch("healthz", { cache: "no-store" }).catch(() => null);
  return response !== null && response.status < 500;
}

let reconnecting: Promise<void> | null = null;

function reconnect(): Promise<void> {
  reconnecting ??= (async () => {
    while (!(await isHealthy())) {
      isOffline.value = true;
      await pause(RETRY_MS);
    }
    isOffline.value = false;
    reconnecting = null;
  })();
  return reconnecting;
}

async function awaitOtherToken(refused: string): Promise<void> {
  if (token.peek() !== refused) return;
  needsToken.value = true;
  await new Promise<void>((resolve) => {
    const stop = token.subscribe((value) => {
      if (value === refused) return;
      stop();
      resolve();
    });
  });
  needsToken.value = false;
}

async function problemOf(response: Response | null): Promise<Problem> {
  if (!response) return new Problem("The request did not get through to the server.", 0);
  const body = (await response.json().catch(() => ({}))) as Partial<
    Place & Span & { detail: string; option: string }
  >;
  const place = body.line ? { line: body.line, column: body.column ?? 1 } : undefined;
  const message = body.detail ?? `The server answered ${response.status} ${response.statusText}.`;
  const span = body.end_column ? (body as Span) : undefined;
  return new Problem(message, response.status, place, body.option, span);
}

/** Resolves to a successful response. `path` is relative to the page, which may be under a proxy. */
export async function request(path: string, call: Call = {}): Promise<Response> {
  const query = new URLSearchParams(call.options).toString();
  for (let failures = 0; ;) {
    const sent = token.peek();
    const response = await fetch(query ? `${path}?${query}` : path, {
      method: call.method ?? (call.body === undefined ? "GET" : "POST"),
      body: call.body,
      headers: { ...call.headers, ...(sent && { Authorization: `Bearer ${sent}` }) },
      signal: call.signal,
    }).catch(() => null);
    call.signal?.throwIfAborted();
    if (response?.ok) return response;

    const isCut = !response || [502, 503, 504].includes(response.status);
    if (response?.status === 401) await awaitOtherToken(sent);
    else if (isCut && ++failures <= MOST_FAILURES) await reconnect();
    else throw await problemOf(response);
  }
}

export async function requestJson<T>(path: string, call?: Call): Promise<T> {
  return (await (await request(path, call)).json()) as T;
}

export function messageOf(error: unknown): string {
  if (error instanceof Problem && error.place) return `Line ${error.place.line}: ${error.message}`;
  return error instanceof Error ? error.message : String(error);
}
