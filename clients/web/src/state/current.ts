// The run that the Results view shows.
import { effect, signal } from "@preact/signals";
import { draft, draftId } from "./drafts";
import { Run } from "./run";
import { keep, load } from "./storage";
import { attempt, showView } from "./ui";

export const currentRun = signal<Run | null>(null);
/** The query whose evidence the user has asked for. */
export const chosenResult = signal<number | null>(null);

export function showRun(run: Run | null, index: number | null = null): void {
  if (run !== currentRun.peek()) currentRun.peek()?.leave();
  currentRun.value = run;
  chosenResult.value = index;
  if (run) showView("results");
}

export function runDraft(): void {
  const previous = currentRun.peek();
  if (previous) attempt(previous.cancel());
  const source = draft.peek();
  showRun(new Run({ source, name: source.name }));
}

/** Picks up the run that this tab had before a reload, and drops it with its model. */
export function keepRunWithDraft(): void {
  const id = load("sessionStorage", "job");
  if (typeof id === "string") currentRun.value = new Run({ id });
  effect(() => {
    keep("sessionStorage", "job", currentRun.value?.job.value?.id ?? null);
  });

  let shownId = draftId.peek();
  draftId.subscribe((now) => {
    if (now !== shownId && currentRun.peek()?.task.peek()?.text !== draft.peek().text)
      showRun(null);
    shownId = now;
  });
}
