import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api/connection";

export interface Answer<T> {
  /** The latest that came. While `isPending`, it is for an earlier question. */
  value?: T;
  error?: string;
  isPending: boolean;
}

/** Asks again whenever one of `inputs` changes, and abandons the question before. */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: readonly unknown[],
): Answer<T> {
  const [last, setLast] = useState<{ value?: T; error?: string; inputs?: readonly unknown[] }>({});
  useEffect(() => {
    const stop = new AbortController();
    const settle = (outcome: { value?: T; error?: string }): void => {
      if (!stop.signal.aborted) setLast({ ...outcome, inputs });
    };
    ask(stop.signal).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error: messageOf(error) }),
    );
    return () => stop.abort();
  }, inputs);
  const isPending = inputs.some((input, at) => input !== last.inputs?.[at]) || !last.inputs;
  return { value: last.value, error: isPending ? undefined : last.error, isPending };
}
