// A certificate, and the three obligations that make it a proof.
import { Check } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { conditionsOf } from "../api/task";
import type { Certificate, Query } from "../api/types";
import { Note, Segments } from "../parts/controls";
import { Names } from "../parts/Verdict";
import { count } from "../parts/words";
import { infix, layOut } from "../smt/formula";
import { print } from "../smt/sexp";
import { stored } from "../state/storage";

const isInfix = stored("infix", true);

function Invariant({ formula }: { formula: string }): JSX.Element {
  const layout = useMemo(() => layOut(formula), [formula]);
  if (!layout)
    return <Note kind="info">The invariant is too large to show. It is in the certificate.</Note>;
  const { conjuncts, definitions } = layout;
  const write = isInfix.value ? infix : print;
  return (
    <>
      <div class="toolbar">
        <h3>Invariant</h3>
        {conjuncts.length > 1 && <span class="muted">all {conjuncts.length} lines hold</span>}
        <span class="end">
          <Segments
            label="Notation"
            value={isInfix.value}
            choices={[
              [true, "Readable"],
              [false, "SMT-LIB"],
            ]}
            onChange={(value) => (isInfix.value = value)}
          />
        </span>
      </div>
      <div class="invariant" role="region" aria-label="Invariant" tabindex={0}>
        <ol>
          {conjuncts.map((conjunct) => (
            <li>{write(conjunct)}</li>
          ))}
        </ol>
        {definitions.map(([name, term]) => (
          <p>
            <span class="muted">where</span> {name} <span class="muted">is</span> {write(term)}
          </p>
        ))}
      </div>
      {/\w!\S/.test(formula) && (
        <p class="muted">
          A name with <code>!</code> is the checker’s own note of what a run has met so far.
        </p>
      )}
    </>
  );
}

function Obligation(props: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <li>
      <Check role="img" aria-label="Met" />
      <b>{props.name}</b>
      <span>{props.children}</span>
    </li>
  );
}

function Exhaustion({ states, goal }: { states: number; goal: ComponentChildren }): JSX.Element {
  return (
    <>
      <h3>Exhaustive search</h3>
      <p>
        The search went through <b>{count(states, "state")}</b>, until no new one was left. They
        mark out a set of safe states that is too large to write as a formula, so there is no
        certificate for another tool to check.
      </p>
      <h3>Why that is a proof</h3>
      <ul class="obligations">
        <Obligation name="Base">Every initial state is in the set.</Obligation>
        <Obligation name="Step">No step leaves it. So every run stays in it.</Obligation>
        <Obligation name="Goal">No state in it {goal}.</Obligation>
      </ul>
    </>
  );
}

export function Proof(props: { certificate: Certificate; query: Query }): JSX.Element {
  const { invariant, k = 1, simple_path: isSimple, rounds, states = 0 } = props.certificate;
  const goals = conditionsOf(props.query, "reachable");
  const isFair = conditionsOf(props.query, "fairness").length > 0;
  let goal: ComponentChildren = "meets the query";
  if (rounds !== undefined)
    goal = `completes ${count(rounds, "round")} of the fairness conditions; a ${props.query.ltl ? "violation" : "fair run"} would`;
  else if (props.query.deadlock) goal = "lacks a successor";
  else if (props.query.ltl) goal = "completes a violation of the formula";
  else if (isFair) goal = "closes a loop that meets the fairness conditions";
  else if (goals.length > 0)
    goal = (
      <>
        {goals.length > 1 ? "has met all of" : "meets"} <Names names={goals} />
      </>
    );

  if (invariant === undefined) return <Exhaustion states={states} goal={goal} />;
  return (
    <>
      <Invariant formula={invariant} />
      <h3>Why that is a proof</h3>
      <ul class="obligations">
        <Obligation name="Base">
          It holds in {k === 1 ? "every initial state" : `the first ${k} states of every run`}.
        </Obligation>
        <Obligation name="Step">
          If it holds in{" "}
          {k === 1 ? "a state" : `${k} ${isSimple ? "different " : ""}states in a row`}, it holds in
          the next{isSimple && " new one"}. So it always holds.
        </Obligation>
        <Obligation name="Goal">No state in which it holds {goal}.</Obligation>
      </ul>
    </>
  );
}
