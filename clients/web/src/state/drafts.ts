// The model in the editor. Each one that has been edited is kept under its own key, so opening
// a file, an example, a lesson or a link never overwrites work.
import { computed, signal } from "@preact/signals";
import type { Source } from "../api/task";
import type { Options } from "../api/types";
import { PREFIX, keep, keysStarting, load } from "./storage";

export interface Draft extends Source {
  id: string;
  name: string;
  lesson?: string;
  /** When it was last edited. Until then it can be had again from where it came. */
  edited?: number;
  /** What it was converted from, comments and all, until it is edited. */
  origin?: Draft;
}

const SAVE_MS = 400;
const FIRST_EXAMPLE = "counter.moxi";

export function newDraft(fields: Partial<Draft> & { name: string; text: string }): Draft {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  // The editor has one kind of line end.
  return { id, options: {}, ...fields, text: fields.text.replace(/\r\n?/g, "\n") };
}

export function keptDraft(id: string): Draft | null {
  return load("localStorage", `draft:${id}`) as Draft | null;
}

/** Newest first. */
export function keptDrafts(): Draft[] {
  return keysStarting("draft:")
    .flatMap((key) => (load("localStorage", key) as Draft | null) ?? [])
    .sort((a, b) => (b.edited ?? 0) - (a.edited ?? 0));
}

function firstDraft(): Draft {
  const own = load("sessionStorage", "draft") as Draft | null;
  if (own) {
    const shared = keptDraft(own.id);
    return shared && (shared.edited ?? 0) > (own.edited ?? 0) ? shared : own;
  }
  const example = EXAMPLES.find(({ name }) => name === FIRST_EXAMPLE);
  return keptDrafts()[0] ?? newDraft(example ?? { name: "model.moxi", text: "" });
}

export const draft = signal(firstDraft());
export const draftId = computed(() => draft.value.id);
export const options = computed(() => draft.value.options);
/** The browser refused to keep the latest edits. */
export const isAtRisk = signal(false);

let timer: number | undefined;

function save(): void {
  clearTimeout(timer);
  timer = undefined;
  const current = draft.peek();
  if (!keep("sessionStorage", "draft", current)) keep("sessionStorage", "draft", null);
  isAtRisk.value = !!current.edited && !keep("localStorage", `draft:${current.id}`, current);
}

function flush(): void {
  if (timer !== undefined) save();
}

function change(fields: Partial<Draft>): void {
  draft.value = { ...draft.peek(), ...fields };
  timer ??= setTimeout(save, SAVE_MS);
}

export function setText(text: string): void {
  change({ text, edited: Date.now(), binary: undefined, origin: undefined });
}

export function setName(name: string): void {
  change({ name, edited: Date.now() });
}

export function setOptions(all: Options): void {
  const options = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== ""));
  // In a lesson, the options may be the student's answer.
  change({ options, ...(draft.peek().lesson && { edited: Date.now() }) });
}

export function without(all: Options, names: readonly string[]): Options {
  return Object.fromEntries(Object.entries(all).filter(([name]) => !names.includes(name)));
}

export function openDraft(next: Draft): void {
  flush();
  if (isAtRisk.peek() && !confirm("Your edits are not saved anywhere. Leave them?")) return;
  draft.value = next;
  save();
}

export function forgetDraft(id: string): void {
  keep("localStorage", `draft:${id}`, null);
}

addEventListener("visibilitychange", flush);
addEventListener("beforeunload", (event) => {
  flush();
  if (isAtRisk.peek()) event.preventDefault();
});
// Two tabs on one draft follow each other, so that neither saves over the other's edits.
addEventListener("storage", ({ key }) => {
  const { id } = draft.peek();
  if (key === `${PREFIX}draft:${id}` && timer === undefined)
    draft.value = keptDraft(id) ?? draft.peek();
});
