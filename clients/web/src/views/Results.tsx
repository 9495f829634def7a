// A verdict for each query, and the evidence for the chosen one.
import { ArrowRight, GraduationCap, Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Task } from "../api/task";
import type { Progress, Query } from "../api/types";
import { Busy, Button, Note, Spinner } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { Badge, sentenceFor } from "../parts/Verdict";
import { count, figure, roughly } from "../parts/words";
import { chosenResult, currentRun, runDraft } from "../state/current";
import { draft, newDraft, openDraft } from "../state/drafts";
import type { Run } from "../state/run";
import { attempt, dialog } from "../state/ui";
import { Evidence } from "./Evidence";

const QUERIES_AT_FIRST = 100;
const STAGES = new Map([
  ["abstract", "Searching the simpler model"],
  ["counterexample", "Trying its run on the real model"],
  ["bounds", "Checking your bounds"],
  ["certificate", "Checking the proof"],
]);

function Welcome(): JSX.Element {
  return (
    <div class="welcome stack">
      <h2>Can it ever happen?</h2>
      <p>
        A model describes a system that moves in steps. Each of its <b>queries</b> asks whether some
        run gets to a state of interest, such as a bad one. The answer covers every possible run.
      </p>
      <dl>
        <dt>
          <Badge verdict="reachable" />
        </dt>
        <dd>Yes, and you get a run that does it, step by step.</dd>
        <dt>
          <Badge verdict="unreachable" />
        </dt>
        <dd>No, never, and you get a proof.</dd>
      </dl>
      <div class="toolbar">
        <Button label="Check this model" icon={Play} look="primary" onClick={runDraft} />
        {!draft.value.lesson && (
          <Button
            label="Take a lesson"
            icon={GraduationCap}
            onClick={() => (dialog.value = "lessons")}
          />
        )}
      </div>
    </div>
  );
}

function Advance({ engine, depth, states, states_per_second: rate }: Progress): JSX.Element {
  if (states === undefined)
    return (
      <span class="depth">
        {engine} at depth <b>{figure(depth)}</b>
      </span>
    );
  const details = [depth > 0 && `depth ${figure(depth)}`, rate && `${roughly(rate)} a second`];
  return (
    <span class="depth">
      {engine} at <b>{count(states, "state")}</b>
      {details.map((detail) => (detail ? `, ${detail}` : ""))}
    </span>
  );
}

function Unanswered({ run, query }: { run: Run; query: Query }): JSX.Element {
  if (run.isOver.value) return <>It was stopped before it had an answer.</>;
  const engines = [...(run.progress.value.get(query.index)?.values() ?? [])];
  if (engines.length === 0) return <>Waiting for an engine…</>;
  const stage = STAGES.get(engines[0]?.stage ?? "");
  return (
    <span class="cluster">
      {stage && <span class="depth">{stage}:</span>}
      {engines.map((progress) => (
        <Advance key={progress.engine} {...progress} />
      ))}
    </span>
  );
}

function Line(props: { run: Run; query: Query; isChosen: boolean }): JSX.Element {
  const { run, query, isChosen } = props;
  const result = run.results.value.get(query.index);
  const warnings = run.warnings.value.filter(({ index }) => index === query.index);
  const evidence = result?.trace ? "trace" : result?.certificate ? "proof" : undefined;
  return (
    <li>
      <button
        type="button"
        class="verdict"
        aria-pressed={isChosen}
        onClick={() => (chosenResult.value = query.index)}
      >
        {result && <Badge {...result} />}
        {!result && (
          <span class="badge unknown">
            {run.isOver.value ? (
              "Stopped"
            ) : (
              <>
                <Spinner /> Checking
              </>
            )}
          </span>
        )}
        <span class="words">
          <b>{query.ltl ?? query.query}</b>
          <span>
            {result ? sentenceFor(result, query) : <Unanswered run={run} query={query} />}
          </span>
        </span>
        {evidence && !isChosen && (
          <span class="more">
            {evidence} <ArrowRight aria-hidden />
          </span>
        )}
      </button>
      {warnings.map(({ message }) => (
        <Note kind="warning">{message}</Note>
      ))}
    </li>
  );
}

function Stale({ run, task }: { run: Run; task: Task }): JSX.Element | null {
  const text = run.answer ?? task.text;
  const same = useMemo(() => text.replace(/\r\n?/g, "\n"), [text]);
  if (same === draft.value.text) return null;
  const { binary } = task;
  const name = run.job.value?.name ?? `model.${task.outline.format}`;
  const open = (): void => openDraft(newDraft({ name, text, binary }));
  return (
    <Note kind="info" action={<Button label="Open that model" onClick={open} />}>
      The model that was checked is not what the editor holds now.
    </Note>
  );
}

function Status({ run }: { run: Run }): JSX.Element | null {
  if (run.failure.value) return <Fault error={run.failure.value} />;
  if (run.isCancelled.value) return <Note kind="info">The run was cancelled.</Note>;
  if (run.isOver.value) return null;
  const { status, position } = run.job.value ?? {};
  return (
    <div class="toolbar">
      <Busy>
        {status === "queued" && position ? `Number ${position} in the queue…` : "Checking…"}
      </Busy>
      <span class="end">
        <Button label="Cancel" icon={Square} onClick={() => attempt(run.cancel())} />
      </span>
    </div>
  );
}

function Verdicts({ run, task }: { run: Run; task: Task }): JSX.Element {
  const [most, setMost] = useState(QUERIES_AT_FIRST);
  const { queries } = task.outline;
  const [job, results] = [run.job.value, run.results.value];
  // A trace says more to a beginner than a proof.
  const query =
    queries.find(({ index }) => index === chosenResult.value) ??
    queries.find(({ index }) => results.get(index)?.failed_induction) ??
    queries.find(({ index }) => results.get(index)?.trace) ??
    queries.find(({ index }) => results.has(index));
  const result = query && results.get(query.index);
  return (
    <>
      <Stale run={run} task={task} />
      <ul class="verdicts" aria-label="Verdicts">
        {queries.slice(0, most).map((each) => (
          <Line key={each.index} run={run} query={each} isChosen={each === query} />
        ))}
        {queries.length > most && (
          <li>
            <Button
              label={`Show more of the ${queries.length} queries`}
              look="quiet"
              onClick={() => setMost(most * 4)}
            />
          </li>
        )}
      </ul>
      <p class="unseen" role="status">
        {run.isOver.value && `${results.size} of ${queries.length} queries have a result.`}
      </p>
      {job && result && (
        <Evidence key={`${job.id}/${result.index}`} {...{ task, job, query, result }} />
      )}
    </>
  );
}

export function Results(): JSX.Element {
  const run = currentRun.value;
  if (!run) return <Welcome />;
  const task = run.task.value;
  return (
    <>
      <Status run={run} />
      {task && (run.job.value ?? !run.isOver.value) && <Verdicts run={run} task={task} />}
    </>
  );
}
