// An algorithm's own account of its work, replayed at the user's pace.
import { signal } from "@preact/signals";
import {
  ChevronLeft,
  ChevronRight,
  Eye,
  Pause,
  Play,
  SkipBack,
  SkipForward,
  Square,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Explanation } from "../../api/types";
import { Busy, Button, Note, Segments } from "../../parts/controls";
import { QueryPicker, type Subject } from "../../parts/Explorer";
import { Fault } from "../../parts/Fault";
import { Badge, sentenceFor } from "../../parts/Verdict";
import { askingOnly } from "../../smt/temporal";
import { timeoutOf } from "../../state/analysis";
import { draft, draftId } from "../../state/drafts";
import { Run } from "../../state/run";
import { attempt } from "../../state/ui";
import { Depths } from "./Depths";
import { Frames } from "./Frames";

const ALGORITHMS = {
  bmc: {
    title: "BMC",
    picture: Depths,
    idea: "Bounded model checking asks a solver for a run to the goal of 0 steps, then 1, then 2. It finds a shortest one, but can never show that there is none.",
  },
  kind: {
    title: "k-induction",
    picture: Depths,
    idea: "The base case shows that no short run gets to the goal. The step case asks whether k steps from any state at all can get there first. Once that is impossible, no run ever does.",
  },
  ic3: {
    title: "IC3",
    picture: Frames,
    idea: "IC3 keeps a frame of facts for each number of steps. It works back from the goal, learns a lemma for each state that it rules out, and ends when two frames agree.",
  },
};
type Algorithm = keyof typeof ALGORITHMS;

const LIMITS = { explain: "500", bound: "20" };
const [MOST_SECONDS, STEP_MS] = [10, 1200];

interface Watched {
  run: Run;
  engine: Algorithm;
  /** Its position among the queries of its name, which are all that the job has. */
  rank: number;
}

const algorithm = signal<Algorithm>("ic3");
const watched = signal<Watched | null>(null);
const shownEvents = signal(1);

function forget(): void {
  const run = watched.peek()?.run;
  if (run) attempt(run.cancel());
  watched.value = null;
}
draftId.subscribe(forget);

function start({ task, query }: Subject): void {
  forget();
  const engine = algorithm.peek();
  const timeout = timeoutOf(MOST_SECONDS);
  const options = { ...askingOnly(query, task.options), ...LIMITS, timeout, engine };
  const namesakes = task.outline.queries.filter((each) => each.query === query.query);
  const run = new Run({ source: { ...task, options }, name: `${draft.peek().name} (watched)` });
  watched.value = { run, engine, rank: namesakes.indexOf(query) };
  shownEvents.value = 1;
}

function Player({ events }: { events: Explanation[] }): JSX.Element {
  const [isPlaying, setPlaying] = useState(false);
  const [at, last] = [shownEvents.value, events.length];
  const go = (to: number): void => {
    shownEvents.value = Math.max(1, Math.min(to, last));
  };
  useEffect(() => {
    if (at >= last) setPlaying(false);
    const timer = isPlaying ? setTimeout(() => go(at + 1), STEP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, at]);
  return (
    <div class="toolbar player">
      <Button
        label={isPlaying ? "Pause" : "Play"}
        icon={isPlaying ? Pause : Play}
        onClick={() => {
          if (!isPlaying) go(at >= last ? 1 : at + 1);
          setPlaying(!isPlaying);
        }}
      />
      <span class="cluster">
        <Button
          label="First event"
          icon={SkipBack}
          look="icon"
          disabled={at <= 1}
          onClick={() => go(1)}
        />
        <Button
          label="Previous event"
          icon={ChevronLeft}
          look="icon"
          disabled={at <= 1}
          onClick={() => go(at - 1)}
        />
        <Button
          label="Next event"
          icon={ChevronRight}
          look="icon"
          disabled={at >= last}
          onClick={() => go(at + 1)}
        />
        <Button
          label="Last event"
          icon={SkipForward}
          look="icon"
          disabled={at >= last}
          onClick={() => go(last)}
        />
      </span>
      <input
        type="range"
        aria-label="Event"
        min={1}
        max={last}
        value={at}
        onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
      />
      <span class="position">
        {at} of {last}
      </span>
    </div>
  );
}

function Replay({ run, engine, rank }: Watched): JSX.Element {
  const query = run.task.value?.outline.queries[rank];
  const events = run.explanations.value.filter(({ index }) => index === query?.index);
  const seen = events.slice(0, shownEvents.value);
  const result = query && run.results.value.get(query.index);
  const Picture = ALGORITHMS[engine].picture;
  return (
    <>
      {!!run.failure.value && <Fault error={run.failure.value} />}
      {!run.isOver.value && (
        <div class="toolbar">
          <Busy>The engine is at work…</Busy>
          <Button label="Cancel" icon={Square} onClick={() => attempt(run.cancel())} />
        </div>
      )}
      {events.length > 0 && (
        <section class="card stack" aria-label="The algorithm’s steps">
          <Player events={events} />
          <p class="narration" role="status">
            {seen.at(-1)?.message}
          </p>
          <Picture events={seen} />
        </section>
      )}
      {result && seen.length === events.length && (
        <p class="conclusion" role="status">
          <Badge {...result} /> <span>{sentenceFor(result, query)}</span>
        </p>
      )}
    </>
  );
}

export function Watch(subject: Subject): JSX.Element {
  const now = watched.value;
  const text = now?.run.task.value?.text;
  return (
    <>
      <div class="toolbar">
        <Segments
          label="Algorithm"
          value={algorithm.value}
          choices={Object.entries(ALGORITHMS).map(
            ([name, { title }]) => [name as Algorithm, title] as const,
          )}
          onChange={(name) => {
            algorithm.value = name;
            forget();
          }}
        />
        <QueryPicker {...subject} onChange={forget} />
        <span class="end">
          <Button label="Watch it work" icon={Eye} look="primary" onClick={() => start(subject)} />
        </span>
      </div>
      <p class="muted">{ALGORITHMS[algorithm.value].idea}</p>
      {text !== undefined && text !== subject.task.text && (
        <Note kind="info">The model has changed since this was recorded.</Note>
      )}
      {now && <Replay {...now} />}
    </>
  );
}
