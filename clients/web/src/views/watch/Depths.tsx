// BMC and k-induction so far: each question to the solver, as a chain of states.
import { Check, Flag, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Explanation } from "../../api/types";
import { classes } from "../../parts/words";

const [MOST_ROWS, MOST_BEADS] = [8, 8];

const OUTCOMES = new Map([
  ["safe", { icon: Check, text: "no such run", look: "unreachable" }],
  ["reached", { icon: Flag, text: "found a run", look: "reachable" }],
  ["holds", { icon: Check, text: "impossible: proved", look: "unreachable" }],
  ["fails", { icon: X, text: "possible: no proof", look: "unknown" }],
]);

function Chain({ steps, isBase }: { steps: number; isBase: boolean }): JSX.Element {
  const beads = Math.min(steps + 1, MOST_BEADS);
  return (
    <span class="chain" aria-hidden>
      {Array.from({ length: beads }, (_, at) => (
        <i
          class={classes(
            at === 0 && isBase && "initial",
            at === beads - 1 && "goal",
            at === 3 && steps >= beads && "gap",
          )}
        />
      ))}
    </span>
  );
}

export function Depths({ events }: { events: Explanation[] }): JSX.Element {
  const rows = events.filter(({ kind }) => kind === "base" || kind === "step");
  return (
    <>
      <ol class="depths" aria-label="Questions to the solver">
        {rows.slice(-MOST_ROWS).map((event) => {
          const isBase = event.kind === "base";
          const steps = event.depth ?? event.k ?? 0;
          const outcome = OUTCOMES.get(event.outcome ?? "");
          return (
            <li class={classes(event === events.at(-1) && "now")}>
              <b>{isBase ? `Depth ${steps}` : `Step case, k = ${steps}`}</b>
              <Chain steps={steps} isBase={isBase} />
              {outcome && (
                <span class={`badge ${outcome.look}`}>
                  <outcome.icon aria-hidden /> {outcome.text}
                </span>
              )}
            </li>
          );
        })}
      </ol>
      <p class="legend muted small">
        <span class="chain">
          <i class="initial" />
        </span>{" "}
        initial state
        <span class="chain">
          <i />
        </span>{" "}
        any state
        <span class="chain">
          <i class="goal" />
        </span>{" "}
        the goal
      </p>
    </>
  );
}
