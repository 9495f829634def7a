// The open lesson: its text, its goals, and how the student's answer did.
import {
  ArrowRight,
  Circle,
  CircleCheck,
  CircleX,
  ClipboardCheck,
  PartyPopper,
  RotateCcw,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../api/connection";
import type { Options } from "../api/types";
import { replaceText } from "../editor/editor";
import { Busy, Button, Note } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { classes } from "../parts/words";
import { timeoutOf } from "../state/analysis";
import { showRun } from "../state/current";
import { draft, setOptions } from "../state/drafts";
import { Run } from "../state/run";
import { attempt } from "../state/ui";
import { type Lesson, catalogue, openLesson, passed } from "./catalogue";
import { type Mark, gradedOptions, gradedText, hasOwnQueries, isPass, marksOf } from "./grade";
import { Markdown } from "./Markdown";

interface Grading {
  answer: string;
  chosen: Options;
  run?: Run;
  refusal?: unknown;
  hasOwnQueries?: boolean;
}

const GRADING_SECONDS = 20;

function grade(lesson: Lesson): Grading {
  const { text: answer, name, options: chosen } = draft.peek();
  try {
    const options = { ...gradedOptions(lesson, chosen), timeout: timeoutOf(GRADING_SECONDS) };
    const source = { text: gradedText(lesson, answer), options };
    const run = new Run({ source, name: `${name} (graded)`, answer });
    void run.ended.then(() => {
      if (isPass(lesson, run)) passed.value = [...new Set([...passed.peek(), lesson.id])];
    });
    return { answer, chosen, run, hasOwnQueries: hasOwnQueries(lesson, answer) };
  } catch (refusal) {
    return { answer, chosen, refusal };
  }
}

function GoalLine({ mark, run }: { mark: Mark; run?: Run }): JSX.Element {
  const { goal, result, isMet } = mark;
  const isMissed = !isMet && (!!result || run?.job.value?.status === "done");
  const [Icon, state] = isMet
    ? [CircleCheck, "Met"]
    : isMissed
      ? [CircleX, "Not met"]
      : [Circle, "Not checked"];
  return (
    <li class={classes(isMet && "met", isMissed && "missed")}>
      <Icon role="img" aria-label={state} />
      <span>
        {goal.text} {isMissed && !result && <>The lesson has no query “{goal.query}”.</>}
        {isMissed && run && result && (
          <button type="button" class="link" onClick={() => showRun(run, result.index)}>
            See why not
          </button>
        )}
      </span>
    </li>
  );
}

/** An error past the answer's last line is in the lesson's queries, which the editor lacks. */
function explain(error: unknown, answer: string): unknown {
  if (!(error instanceof Problem) || (error.place?.line ?? 0) <= answer.split("\n").length)
    return error;
  return new Error(`The lesson’s queries no longer fit your model: ${error.message}`);
}

function Outcome({ lesson, grading }: { lesson: Lesson; grading: Grading }): JSX.Element {
  const { run, refusal, answer } = grading;
  const error = refusal ?? run?.failure.value;
  if (error || !run) return <Fault error={explain(error, answer)} />;
  if (!run.isOver.value) return <Busy>Checking your answer…</Busy>;
  if (!isPass(lesson, run))
    return (
      <Note kind="warning">
        <b>Not yet.</b>{" "}
        {grading.hasOwnQueries
          ? "The lesson’s own queries count here, not your edited ones."
          : "Look at a goal that is not met."}
      </Note>
    );
  const lessons = catalogue.value?.lessons ?? [];
  const next = lessons[lessons.findIndex(({ id }) => id === lesson.id) + 1];
  return (
    <div class="note success" role="status">
      <PartyPopper aria-hidden />
      <p>
        <b>Solved!</b>
      </p>
      {next && <Button label="Next lesson" icon={ArrowRight} onClick={() => openLesson(next)} />}
    </div>
  );
}

export function LessonPane({ lesson }: { lesson: Lesson }): JSX.Element {
  const [last, setLast] = useState<Grading | null>(null);
  const { text, options } = draft.value;
  const isCurrent = last?.answer === text && (!lesson.needsBounds || last.chosen === options);
  const grading = isCurrent ? last : null;
  const lessons = catalogue.value?.lessons ?? [];
  const goals = useRef<HTMLUListElement>(null);
  useEffect(() => {
    if (grading) goals.current?.scrollIntoView({ block: "nearest" });
  }, [grading, grading?.run?.isOver.value]);
  const check = (): void => {
    if (last?.run) attempt(last.run.cancel());
    setLast(grade(lesson));
  };
  return (
    <section class="pane lesson" aria-label="Lesson">
      <div class="scroll stack" tabindex={0}>
        <div>
          <p class="eyebrow">
            Lesson {lessons.findIndex(({ id }) => id === lesson.id) + 1} of {lessons.length}
          </p>
          <h2>{lesson.title}</h2>
        </div>
        <Markdown text={lesson.text} />
        <h3>Goals</h3>
        <ul ref={goals} class="goals" aria-label="Goals">
          {marksOf(lesson, grading?.run).map((mark) => (
            <GoalLine mark={mark} run={grading?.run} />
          ))}
        </ul>
      </div>
      <div class="foot stack">
        {grading && <Outcome lesson={lesson} grading={grading} />}
        <div class="toolbar">
          <Button label="Check my answer" icon={ClipboardCheck} look="primary" onClick={check} />
          <span class="end">
            <Button
              label="Start again"
              title="Start again. Undo in the editor brings your work back"
              icon={RotateCcw}
              look="icon"
              onClick={() => {
                replaceText(lesson.start);
                setOptions(lesson.options);
              }}
            />
          </span>
        </div>
      </div>
    </section>
  );
}
