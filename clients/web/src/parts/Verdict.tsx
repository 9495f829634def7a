// A verdict in plain words.
import { CircleHelp, Flag, ShieldCheck } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { conditionsOf } from "../api/task";
import type { Abstraction, Query, Result, Verdict } from "../api/types";
import { count } from "./words";

const LOOKS = {
  reachable: { icon: Flag, text: "Reachable" },
  unreachable: { icon: ShieldCheck, text: "Unreachable" },
  unknown: { icon: CircleHelp, text: "Unknown" },
};

type Wording = Partial<Record<Verdict, string>>;
const OF_FORMULA: Wording = { reachable: "Violated", unreachable: "Holds" };
const OF_DEADLOCK: Wording = { reachable: "Found", unreachable: "None" };

export function Badge(props: Pick<Result, "verdict" | "ltl" | "deadlock">): JSX.Element {
  const { verdict, ltl, deadlock } = props;
  const { icon: Icon, text: plain } = LOOKS[verdict];
  const text = (ltl ? OF_FORMULA : deadlock ? OF_DEADLOCK : {})[verdict] ?? plain;
  return (
    <span class={`badge ${verdict}`}>
      <Icon aria-hidden /> {text}
    </span>
  );
}

export function Names({ names }: { names: string[] }): JSX.Element {
  const parts = new Intl.ListFormat("en").formatToParts(names);
  return <>{parts.map(({ type, value }) => (type === "element" ? <code>{value}</code> : value))}</>;
}

const REASONS = new Map([
  ["timeout", "The time ran out."],
  ["memory", "The memory ran out."],
  ["bound", "The search stopped at its bound."],
]);

function doubtOf({ bounds, counterexample }: Partial<Abstraction> = {}): string | undefined {
  if (bounds === "violated") return "Your bounds are false, so the simpler model shows nothing.";
  if (counterexample === "spurious")
    return "The simpler model gets there, but by a run that the real one cannot take.";
  return undefined;
}

function whyUnknown(result: Result): string {
  const { reason = "", detail = "", safe_depth: depth = -1 } = result;
  const why = doubtOf(result.abstraction) ?? REASONS.get(reason) ?? `No answer: ${detail}.`;
  if (depth < 0) return why;
  return `${why} No run gets there within ${count(depth, "step")}; a longer one might.`;
}

export function sentenceFor(result: Result, query: Query): ComponentChildren {
  const assumes = result.abstraction?.assumes;
  return (
    <>
      {answerFor(result, query)}
      {assumes && (
        <>
          {" "}
          That assumes <code>{assumes}</code>.
        </>
      )}
    </>
  );
}

function temporalAnswerFor({ trace }: Result, { deadlock, given }: Query): string {
  const end = given ? `, given ${given}.` : ".";
  if (!trace)
    return (
      (deadlock ? "Every state that can be reached has a successor" : "No run violates it") + end
    );
  const { states, loop = null } = trace;
  if (loop !== null)
    return `It fails on a run that repeats a loop of ${count(states.length - loop, "step")} for ever${end}`;
  return `${deadlock ? "A run gets stuck" : "It fails"} ${whenIn(states.length)}${end}`;
}

function whenIn(states: number): string {
  return states > 1 ? `in ${count(states - 1, "step")}` : "at the very start";
}

function answerFor(result: Result, query: Query): ComponentChildren {
  if (result.verdict === "unknown") return whyUnknown(result);
  if (query.ltl ?? query.deadlock) return temporalAnswerFor(result, query);
  const goals = conditionsOf(query, "reachable");
  const names = <Names names={goals} />;
  const isFair = conditionsOf(query, "fairness").length > 0;
  if (result.verdict === "unreachable") {
    const run = isFair ? "fair, endless run" : "run";
    if (goals.length === 0) return `There is no such ${run}.`;
    return (
      <>
        No {run} reaches {goals.length > 1 && "all of "}
        {names}
        {isFair ? "." : ", however long it is."}
      </>
    );
  }

  const { states = [], loop = null } = result.trace ?? {};
  if (loop !== null) {
    const cycle = count(states.length - loop, "step");
    return (
      <>
        A fair run {goals.length > 0 && <>reaches {names} and </>}repeats a loop of {cycle} for
        ever.
      </>
    );
  }
  if (goals.length === 0) return "There is such a run.";
  return (
    <>
      {names} {goals.length > 1 ? "are" : "is"} reachable {whenIn(states.length)}.
    </>
  );
}
