// IC3 so far: its frames, with each lemma in the highest one that it is known for.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Explanation } from "../../api/types";
import { classes, count } from "../../parts/words";
import { readable } from "../../smt/formula";

interface Entry {
  frame: number;
  formula: string;
  event: Explanation;
}

interface Frames {
  top: number;
  lemmas: Entry[];
  obligations: Entry[];
  fixpoint?: number;
}

function replay(events: Explanation[]): Frames {
  const lemmas = new Map<string, Entry>();
  let [top, obligations]: [number, Entry[]] = [0, []];
  let fixpoint: number | undefined;
  for (const event of events) {
    const { kind, frame = 0, lemma = "", cube = "" } = event;
    top = Math.max(top, frame);
    if (kind === "lemma" || kind === "push") {
      const highest = Math.max(frame, lemmas.get(lemma)?.frame ?? 0);
      lemmas.set(lemma, { frame: highest, formula: lemma, event });
    }
    if (kind === "fixpoint") fixpoint = frame;
    // Obligations form a chain down the frames, and a lemma settles the lowest.
    if (kind === "obligation" || kind === "initial")
      obligations = [
        ...obligations.filter((each) => each.frame > frame),
        { frame, formula: cube, event },
      ];
    else if (kind === "lemma") obligations = obligations.slice(0, -1);
    else if (kind === "frame" || kind === "fixpoint") obligations = [];
  }
  return { top, lemmas: [...lemmas.values()], obligations, fixpoint };
}

export function Frames({ events }: { events: Explanation[] }): JSX.Element {
  const { top, lemmas, obligations, fixpoint } = replay(events);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const now = list.current?.querySelector<HTMLElement>(".now");
    if (now && list.current) list.current.scrollTop = now.offsetTop - list.current.clientHeight / 2;
  }, [events.length]);

  const chips = (entries: Entry[], frame: number, look: string): JSX.Element[] =>
    entries
      .filter((entry) => entry.frame === frame)
      .map(({ formula, event }) => (
        <span class={classes("fact", look, event === events.at(-1) && "now")}>
          <small>{look}</small> {readable(formula)}
        </span>
      ));
  return (
    <>
      <ol ref={list} class="frames" aria-label="Frames" tabindex={0}>
        {Array.from({ length: top + 1 }, (_, frame) => {
          const isInvariant = fixpoint !== undefined && frame > fixpoint;
          return (
            <li class={classes(isInvariant && "inductive")}>
              <div>
                <b>Frame {frame}</b>
                <small>
                  {isInvariant
                    ? "inductive"
                    : frame === 0
                      ? "initial states"
                      : `within ${count(frame, "step")}`}
                </small>
              </div>
              <div class="facts">
                {chips(lemmas, frame, "lemma")}
                {chips(obligations, frame, "obligation")}
                {frame === fixpoint && (
                  <span class="muted">The same as the next frame: a fixpoint.</span>
                )}
              </div>
            </li>
          );
        })}
      </ol>
      <p class="muted small">
        A lemma is true of every state within so many steps, and so in the earlier frames too. An
        obligation is a set of states that lead to the goal, and must be ruled out.
        {lemmas.some(({ formula }) => /\w!\S/.test(formula)) &&
          " A name with ! is the checker’s own note of what a run has met so far."}
      </p>
    </>
  );
}
