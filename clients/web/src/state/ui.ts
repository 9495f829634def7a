// What is on the screen, and how it looks.
import { effect, signal } from "@preact/signals";
import { messageOf } from "../api/connection";
import type { Radix } from "../smt/value";
import { stored } from "./storage";

export type ViewName = "results" | "simulate" | "graph" | "blocks" | "watch" | "history";
export type DialogName = "open" | "lessons" | "options" | "bounds" | "share" | "token" | "help";

export const view = signal<ViewName>("results");
/** A narrow screen shows one pane at a time. */
export const pane = signal<"lesson" | "model" | "views">("model");
export const dialog = signal<DialogName | null>(null);
export const notice = signal<string | null>(null);

export const radix = stored<Radix>("radix", "unsigned");
export const editorShare = stored("split", 46);
export const isLarge = stored("large", false);
export const isDark = stored("dark", matchMedia("(prefers-color-scheme: dark)").matches);
/** The pixels in 1rem, for what is laid out by script. */
export const rem = signal(16);

effect(() => {
  const root = document.documentElement;
  root.classList.toggle("dark", isDark.value);
  root.classList.toggle("large", isLarge.value);
  rem.value = parseFloat(getComputedStyle(root).fontSize);
});

export function showView(name: ViewName): void {
  view.value = name;
  pane.value = "views";
}

/** Lets `work` go on in the background, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => (notice.value = messageOf(error)));
}
