// What an abstraction showed, in the order of its argument: what went, what the simpler model
// says, whether the bounds hold, and whether a counterexample is real.
import { Check, CircleHelp, Flag, type LucideIcon, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Abstraction, Part } from "../api/types";
import { goTo } from "../editor/editor";
import { clip } from "../parts/words";

const MOST_PARTS = 50;

type Finding = [icon: LucideIcon, look: "good" | "bad" | "open", words: ComponentChildren];

function PartName({ instance, attribute, line, column = 1 }: Part): JSX.Element {
  return (
    <>
      <code>:{attribute}</code>
      {instance && (
        <>
          {" of "}
          <code>{instance}</code>
        </>
      )}
      {line !== undefined && (
        <>
          {", "}
          <button type="button" class="link" onClick={() => goTo({ line, column })}>
            line {line}
          </button>
        </>
      )}
    </>
  );
}

function ofModel({ verdict }: Abstraction): Finding {
  if (verdict === "unreachable") return [Check, "good", "No run of it gets to the goal."];
  if (verdict === "reachable") return [Flag, "bad", "A run of it gets to the goal."];
  return [CircleHelp, "open", "It was not decided."];
}

function ofBounds({ bounds, violation, assumes }: Abstraction): Finding {
  const breach = violation && (
    <>
      In a real run, <code>{violation.variable}</code>{" "}
      {violation.kind === "interval"
        ? "leaves its interval"
        : "moves further than its gradient allows"}{" "}
      at step {violation.step}.
    </>
  );
  if (bounds === "proved") return [Check, "good", "Proved: the real model always keeps them."];
  if (bounds === "violated") return [X, "bad", <>False. {breach}</>];
  if (bounds === "undecided") return [CircleHelp, "open", "Neither proved nor refuted."];
  return [
    TriangleAlert,
    "bad",
    <>
      Assumed, not proved: <code>{assumes}</code>. {breach}
    </>,
  ];
}

function ofCounterexample({ counterexample, impossible }: Abstraction): Finding {
  if (counterexample === "confirmed")
    return [Flag, "bad", "Confirmed: the real model gets there too, by the trace below."];
  if (counterexample === "undecided")
    return [CircleHelp, "open", "It is not known whether the real model can do the same."];
  return [
    X,
    "open",
    <>
      Spurious: the real model cannot {impossible ? `take its step ${impossible.step}` : "do it"}
      {impossible?.attribute && (
        <>
          , because of <PartName {...impossible} />
        </>
      )}
      . Tighter bounds or a gradient may rule it out, and the option <code>bound</code> looks for a
      longer, real one.
    </>,
  ];
}

export function Outcome({ abstraction }: { abstraction: Abstraction }): JSX.Element {
  const { removed, counterexample } = abstraction;
  const findings: [string, Finding][] = [
    ["Simpler model", ofModel(abstraction)],
    ["Your bounds", ofBounds(abstraction)],
  ];
  if (counterexample) findings.splice(1, 0, ["Reality", ofCounterexample(abstraction)]);
  return (
    <section class="card stack" aria-labelledby="abstraction">
      <h2 id="abstraction">Abstraction</h2>
      <ul class="findings">
        {findings.map(([name, [Icon, look, words]]) => (
          <li class={look}>
            <Icon aria-hidden />
            <b>{name}</b>
            <span>{words}</span>
          </li>
        ))}
      </ul>
      {removed.length === 0 ? (
        <p class="muted">Nothing was removed from the model: the variables are only bounded.</p>
      ) : (
        <details open={removed.length < 3}>
          <summary>Removed from the model</summary>
          <ul class="removed">
            {removed.slice(0, MOST_PARTS).map((part) => (
              <li>
                <PartName {...part} /> {part.formula && <code>{clip(part.formula, 200)}</code>}
              </li>
            ))}
            {removed.length > MOST_PARTS && <li>and {removed.length - MOST_PARTS} more</li>}
          </ul>
        </details>
      )}
    </section>
  );
}
