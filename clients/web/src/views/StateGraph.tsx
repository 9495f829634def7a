// The reachable states of a small model.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { step } from "../api/task";
import type { State, StepReply } from "../api/types";
import { useAnswer } from "../parts/answer";
import { Busy, Note } from "../parts/controls";
import {
  type Arrow,
  type Box,
  Diagram,
  MOST_ARROWS,
  MOST_BOXES,
  type Picture,
} from "../parts/Diagram";
import { QueryPicker, type Subject } from "../parts/Explorer";
import { classes, count } from "../parts/words";
import { type Radix, showValue } from "../smt/value";
import { simulate } from "../state/simulation";
import { radix } from "../state/ui";

const [MOST_STATES, MOST_LINES, MOST_LABEL_LINES, BOXES_IF_PARTIAL] = [200, 6, 2, 24];

/** A shortest path to a state. The daemon lists them breadth first. */
function pathTo({ states, edges = [] }: StepReply, target: number): State[] {
  const parents = new Map<number, number>();
  for (const [from, to] of edges) parents.set(to, Math.min(from, parents.get(to) ?? from));
  const path: State[] = [];
  for (let at = target, state = states[at]; state; state = states[at]) {
    path.unshift(state);
    const parent = parents.get(at) ?? at;
    if (state.initial || parent >= at) break;
    at = parent;
  }
  return path;
}

interface Drawing extends Picture {
  isWhole: boolean;
}

/** With `hidden` variables, the states that differ only in those share a box. */
function draw(
  reply: StepReply,
  hidden: string[],
  base: Radix,
  start: (state: number) => void,
): Drawing {
  const { states, edges = [], complete } = reply;
  const names = reply.variables.map(({ name }) => name).filter((name) => !hidden.includes(name));
  const line = (name: string, term = ""): string => `${name} = ${showValue(term, base)}`;

  const members = new Map<string, number[]>();
  states.forEach(({ values, constants, functions }, index) => {
    const key = JSON.stringify([names.map((name) => values[name]), constants, functions]);
    members.set(key, [...(members.get(key) ?? []), index]);
  });
  const groups = [...members.values()];
  const boxOf = new Map(groups.flatMap((group, box) => group.map((state) => [state, box])));
  const moves = new Map<string, Arrow & { sources: number[] }>();
  for (const [source, target] of edges) {
    const [from = 0, to = 0] = [boxOf.get(source), boxOf.get(target)];
    const move = moves.get(`${from} ${to}`) ?? { from, to, sources: [] };
    move.sources.push(source);
    moves.set(`${from} ${to}`, move);
  }

  const among = (size: number): (Arrow & { sources: number[] })[] =>
    [...moves.values()].filter(({ from, to }) => from < size && to < size);
  let size = Math.min(groups.length, complete ? MOST_BOXES : BOXES_IF_PARTIAL);
  while (among(size).length > MOST_ARROWS) size--;

  const arrows = among(size).map(({ from, to, sources }): Arrow => {
    // An input belongs on an arrow if the move is made with no other value of it.
    const needed = hidden.flatMap((name) => {
      const [term, ...others] = new Set(sources.map((source) => states[source]?.values[name]));
      if (others.length > 0) return [];
      return term === "true" ? name : term === "false" ? `not ${name}` : line(name, term);
    });
    return {
      from,
      to,
      label: complete && needed.length <= MOST_LABEL_LINES ? needed.join("\n") : "",
    };
  });
  const leaving = new Set([...moves.values()].map(({ from }) => from));
  const boxes = groups.slice(0, size).map((group, box): Box => {
    const all = group.flatMap((index) => states[index] ?? []);
    const { values = {}, constants = {} } = all[0] ?? {};
    const isInitial = all.some(({ initial }) => initial);
    const goals = [...new Set(all.flatMap(({ reached }) => reached))];
    const isDead = complete && !leaving.has(box);
    const lines = [
      ...names.map((name) => line(name, values[name])),
      ...Object.entries(constants).map(([name, term]) => line(name, term)),
    ];
    if (lines.length > MOST_LINES) lines.splice(MOST_LINES - 1, Infinity, "…");
    return {
      lines: lines.length > 0 ? lines : ["·"],
      tag: [isInitial && "start", ...goals.map((name) => `⚑ ${name}`), isDead && "dead end"]
        .filter(Boolean)
        .join(", "),
      look: classes(isInitial && "initial", goals.length > 0 && "goal", isDead && "dead"),
      action: { label: "Simulate from here", run: () => start(group[0] ?? 0) },
    };
  });
  return { boxes, arrows, direction: "TB", isWhole: complete && size === groups.length };
}

export function StateGraph({ task, query }: Subject): JSX.Element {
  const [mergesInputs, setMergesInputs] = useState(true);
  const { index } = query;
  const { value, error, isPending } = useAnswer(
    (signal) => step(task, { result: index, graph: true, limit: MOST_STATES }, signal),
    [task, index],
  );
  const reply = isPending ? undefined : value;
  const inputs =
    reply?.variables.filter(({ role }) => role === "input").map(({ name }) => name) ?? [];
  const base = radix.value;
  const drawing = useMemo(() => {
    if (!reply) return null;
    const start = (state: number): void => simulate({ task, index, path: pathTo(reply, state) });
    return draw(reply, mergesInputs ? inputs : [], base, start);
  }, [reply, mergesInputs, base]);

  return (
    <>
      <div class="toolbar">
        <QueryPicker task={task} query={query} />
        {inputs.length > 0 && (
          <label class="field">
            <input
              type="checkbox"
              checked={mergesInputs}
              onChange={() => setMergesInputs(!mergesInputs)}
            />
            <span>Merge states that differ only in inputs</span>
          </label>
        )}
      </div>
      {error && <Note kind="error">{error}</Note>}
      {isPending && <Busy>Exploring the states…</Busy>}
      {drawing?.isWhole === false && (
        <Note kind="warning">
          The model has too many states to draw. These are the first {drawing.boxes.length} found,
          and they may have more arrows.
        </Note>
      )}
      {drawing?.isWhole && (
        <p class="muted" role="status">
          {count(drawing.boxes.length, "reachable state")}, and no others.
          {drawing.boxes.length > 0 && " Pick one to simulate from it."}
        </p>
      )}
      {drawing && drawing.boxes.length > 0 && <Diagram picture={drawing} label="State graph" />}
    </>
  );
}
