// The run that the user builds by hand, and the query that the exploring views are about.
import { computed, signal } from "@preact/signals";
import type { Task } from "../api/task";
import type { State, Trace } from "../api/types";
import { task } from "./analysis";
import { draftId } from "./drafts";
import { showView } from "./ui";

export interface Simulation {
  /** The model as it was at the first step. Later edits do not change a run under way. */
  task: Task;
  index: number;
  path: State[];
  /** It starts from a failed induction, whose states may be unreachable. */
  isHypothetical?: boolean;
}

export const simulation = signal<Simulation | null>(null);
export const wantedQuery = signal(0);
export const exploredQuery = computed(() => {
  const queries = task.value?.outline.queries ?? [];
  return queries.find(({ index }) => index === wantedQuery.value) ?? queries[0];
});

draftId.subscribe(() => {
  simulation.value = null;
  wantedQuery.value = 0;
});

export function simulate(next: Simulation): void {
  simulation.value = next;
  wantedQuery.value = next.index;
  showView("simulate");
}

/** The states of a trace up to `last`. */
export function pathOf(trace: Trace, last: number): State[] {
  const { constants, functions } = trace;
  const reached = Object.entries(trace.reached ?? {});
  return trace.states.slice(0, last + 1).map((values, step) => ({
    values,
    constants,
    functions,
    reached: reached.filter(([, at]) => at === step).map(([name]) => name),
  }));
}
