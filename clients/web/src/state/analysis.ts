// What the daemon offers, and what it makes of the draft as it is typed.
import { batch, effect, signal } from "@preact/signals";
import { Problem, messageOf, requestJson } from "../api/connection";
import { type Task, validate } from "../api/task";
import type { Description } from "../api/types";
import { draft } from "./drafts";

export const description = signal<Description | null>(null);
/** The draft when it was last valid. */
export const task = signal<Task | null>(null);
export const fault = signal<Problem | null>(null);

const TYPING_MS = 300;
/** A large model waits longer, since each look at it sends all of it. */
const CHARACTERS_PER_MS = 1500;

export async function describe(): Promise<void> {
  description.value = await requestJson<Description>("v1/engines");
}

/** The `timeout` option for that many seconds, or for as many as this daemon allows. */
export function timeoutOf(seconds: number): string {
  const option = description.peek()?.options.find(({ name }) => name === "timeout");
  return String(Math.min(seconds, option?.maximum ?? seconds));
}

export function analyseWhileTyping(): void {
  let lastId = "";
  effect(() => {
    const { id, text, options, binary } = draft.value;
    const isNew = id !== lastId;
    lastId = id;
    if (isNew) task.value = fault.value = null;

    const stop = new AbortController();
    const settle = (valid: Task | null, problem: Problem | null): void => {
      if (stop.signal.aborted) return;
      batch(() => {
        task.value = valid;
        fault.value = problem;
      });
    };
    const look = (): void => {
      validate({ text, options, binary }, stop.signal).then(
        (valid) => settle(valid, null),
        (error: unknown) =>
          settle(task.peek(), error instanceof Problem ? error : new Problem(messageOf(error), 0)),
      );
    };
    const timer = setTimeout(look, isNew ? 0 : TYPING_MS + text.length / CHARACTERS_PER_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  });
}
