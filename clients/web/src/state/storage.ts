// What the browser keeps between visits. Storage may be full or forbidden, and the IDE goes on.
import { type Signal, signal } from "@preact/signals";

/** "sessionStorage" belongs to one tab; "localStorage" to all of them. */
type Area = "localStorage" | "sessionStorage";

export const PREFIX = "moxid:";

export function load(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes the key. False if the browser refused. */
export function keep(area: Area, key: string, value: unknown): boolean {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysStarting(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** A signal whose value outlives the page. */
export function stored<T>(key: string, initial: T, area: Area = "localStorage"): Signal<T> {
  const result = signal((load(area, key) as T | null) ?? initial);
  result.subscribe((value) => keep(area, key, value === initial ? null : value));
  return result;
}
