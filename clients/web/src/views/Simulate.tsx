// A run built by hand: the user picks each state from those that the model allows.
import { Dices, Flag, RotateCcw, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { step } from "../api/task";
import type { State, StepReply, Values } from "../api/types";
import { useAnswer } from "../parts/answer";
import { Busy, Button, Note, Select } from "../parts/controls";
import { QueryPicker, type Subject } from "../parts/Explorer";
import { classes, clip, count } from "../parts/words";
import { showValue, toTerm } from "../smt/value";
import { type Simulation, simulation } from "../state/simulation";
import { radix } from "../state/ui";
import { TraceView } from "../trace/TraceView";

type Variables = StepReply["variables"];

const [MOST_STATES, MOST_COLUMNS] = [16, 40];
const BOOLEANS = [
  ["", "any"],
  ["true", "true"],
  ["false", "false"],
] as const;

function Inputs(props: {
  inputs: Variables;
  typed: Values;
  onChange: (typed: Values) => void;
}): JSX.Element {
  const { inputs, typed, onChange } = props;
  return (
    <div class="toolbar inputs" role="group" aria-label="Choose inputs">
      {inputs.map(({ name, sort }) => {
        const value = Object.hasOwn(typed, name) ? (typed[name] ?? "") : "";
        const set = (text: string): void => onChange({ ...typed, [name]: text });
        if (sort === "Bool")
          return <Select<string> label={name} value={value} choices={BOOLEANS} onChange={set} />;
        return (
          <label class="field" title={sort}>
            <span>{name}</span>
            <input
              size={7}
              placeholder="any"
              value={value}
              onInput={({ currentTarget }) => set(currentTarget.value)}
            />
          </label>
        );
      })}
    </div>
  );
}

interface CandidatesProps {
  reply: StepReply;
  from?: State;
  isPending: boolean;
  onTake: (state: State) => void;
}

function Candidates({ reply, from, isPending, onTake }: CandidatesProps): JSX.Element {
  const { states, variables } = reply;
  const all = (state: State): Values => ({ ...state.constants, ...state.values });
  const rows = states.map(all);
  let names = variables.map(({ name }) => name);
  if (!from) names = [...Object.keys(states[0]?.constants ?? {}), ...names];
  if (names.length > MOST_COLUMNS) {
    const differs = (name: string): boolean => rows.some((row) => row[name] !== rows[0]?.[name]);
    names = [...names.filter(differs), ...names.filter((name) => !differs(name))];
  }
  const shown = names.slice(0, MOST_COLUMNS);
  return (
    <div class="candidates" aria-busy={isPending}>
      <table aria-label={from ? "Next states" : "Initial states"}>
        <thead>
          <tr>
            <td />
            {shown.map((name) => (
              <th scope="col">{name}</th>
            ))}
            <td>{names.length > shown.length && `and ${names.length - shown.length} more`}</td>
          </tr>
        </thead>
        <tbody>
          {states.map((state, index) => (
            <tr>
              <td>
                <Button
                  label={from ? "Step" : "Start"}
                  disabled={isPending}
                  onClick={() => onTake(state)}
                />
                {/* The goals' names, in the last column, may be out of view. */}
                {state.reached.length > 0 && <Flag aria-hidden />}
              </td>
              {shown.map((name) => {
                const term = rows[index]?.[name] ?? "";
                return (
                  <td class={classes(from && from.values[name] !== term && "changed")}>
                    <span>{clip(showValue(term, radix.value), 60)}</span>
                  </td>
                );
              })}
              <td>
                {state.reached.length > 0 && (
                  <span class="mark goal">
                    <Flag aria-hidden /> {state.reached.join(", ")}
                  </span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function NoState(props: { reply: StepReply; isFirst: boolean; isNarrowed: boolean }): JSX.Element {
  if (!props.reply.complete) return <Note kind="warning">The solver could not find a state.</Note>;
  if (props.isNarrowed) return <Note kind="info">No state here has these inputs. Try others.</Note>;
  return (
    <Note kind="warning">
      {props.isFirst ? (
        <>
          <b>No initial state.</b> The model and this query’s assumptions allow none.
        </>
      ) : (
        <>
          <b>Dead end.</b> No state can follow this one. Go back, and try another way.
        </>
      )}
    </Note>
  );
}

function Next({ now }: { now: Simulation }): JSX.Element {
  const { task, index, path } = now;
  const [typed, setTyped] = useState<Values>({});
  const [variables, setVariables] = useState<Variables>([]);
  const from = path.at(-1);
  const inputs = variables.filter(({ role }) => role === "input");
  const { value, error, isPending } = useAnswer(
    async (signal) => {
      const chosen = inputs.flatMap(({ name, sort }) => {
        const text = Object.hasOwn(typed, name) && typed[name]?.trim();
        return text ? [[name, toTerm(text, sort)] as const] : [];
      });
      const state = from && {
        values: from.values,
        constants: from.constants,
        functions: from.functions,
      };
      const fields = { result: index, from: state ?? null, limit: MOST_STATES };
      const reply = await step(task, { ...fields, choose: Object.fromEntries(chosen) }, signal);
      setVariables(reply.variables);
      if (reply.states.length > 0 || chosen.length === 0) return { reply, from, isNarrowed: false };
      // At a dead end, the chosen inputs are not to blame.
      const free = await step(task, { ...fields, limit: 1 }, signal);
      return { reply, from, isNarrowed: free.states.length > 0 || !free.complete };
    },
    [task, index, from, typed],
  );
  const take = (state?: State): void => {
    if (state) simulation.value = { ...now, path: [...path, state] };
  };
  const states = value?.reply.states ?? [];

  return (
    <section class="card stack" aria-labelledby="next">
      <div class="toolbar">
        <h2 id="next">{from ? `Choose step ${path.length}` : "Choose an initial state"}</h2>
        <span class="muted">
          {states.length > 0 &&
            (value?.reply.complete
              ? count(states.length, "possibility", "possibilities")
              : `the first ${states.length} found`)}
        </span>
        <span class="end">
          <Button
            label="Any of them"
            icon={Dices}
            look="primary"
            disabled={isPending || states.length === 0}
            onClick={() => take(states[Math.floor(Math.random() * states.length)])}
          />
        </span>
      </div>
      {inputs.length > 0 && <Inputs inputs={inputs} typed={typed} onChange={setTyped} />}
      {error && <Note kind="error">{error}</Note>}
      {!value && isPending && <Busy>Finding the states…</Busy>}
      {value && states.length > 0 && <Candidates {...value} isPending={isPending} onTake={take} />}
      {value && states.length === 0 && !isPending && <NoState {...value} isFirst={!from} />}
    </section>
  );
}

function Path({ path }: { path: State[] }): JSX.Element {
  const { trace, goals } = useMemo(() => {
    const { constants = {}, functions = [] } = path.at(-1) ?? {};
    const met = path
      .map(({ reached }, at) => [at, reached] as const)
      .filter(([, all]) => all.length > 0);
    // The first step at which each is met is the last to be written.
    const firsts = met.flatMap(([at, all]) => all.map((name) => [name, at] as const)).reverse();
    const states = path.map(({ values }) => values);
    return {
      trace: { states, constants, functions, reached: Object.fromEntries(firsts) },
      goals: new Map(met),
    };
  }, [path]);
  return (
    <section class="card" aria-label="The run so far">
      <TraceView trace={trace} goals={goals} followsEnd />
    </section>
  );
}

export function Simulate({ task, query }: Subject): JSX.Element {
  const now = simulation.value ?? { task, index: query.index, path: [] };
  const { path } = now;
  const restart = (): void => {
    simulation.value = null;
  };
  const back = (): void => {
    simulation.value = path.length > 1 ? { ...now, path: path.slice(0, -1) } : null;
  };
  return (
    <>
      <div class="toolbar">
        <QueryPicker task={task} query={query} onChange={restart} />
        <span class="cluster end">
          <Button label="Back" icon={Undo2} disabled={path.length === 0} onClick={back} />
          <Button label="Restart" icon={RotateCcw} disabled={path.length === 0} onClick={restart} />
        </span>
      </div>
      {now.task.text !== task.text && (
        <Note kind="info">
          This run is on another version of the model. Restart to use the editor’s.
        </Note>
      )}
      {now.isHypothetical && (
        <Note kind="warning">This is not a real run: its first state may be unreachable.</Note>
      )}
      {path.length > 0 && <Path path={path} />}
      <Next key="next" now={now} />
    </>
  );
}
