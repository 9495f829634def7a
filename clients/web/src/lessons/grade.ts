// Grading: the student's definitions are checked with the lesson's own queries.
import type { Options, Result } from "../api/types";
import { type Form, essence, parseForms, unquote } from "../smt/sexp";
import type { Run } from "../state/run";
import type { Goal, Lesson } from "./catalogue";

function isCheck({ sexp }: Form): boolean {
  return Array.isArray(sexp) && typeof sexp[0] === "string" && unquote(sexp[0]) === "check-system";
}

function definitionsOf(name: string, text: string): string {
  return parseForms(text)
    .filter((form) => Array.isArray(form.sexp) && !isCheck(form))
    .filter(({ sexp }) => typeof sexp[1] === "string" && unquote(sexp[1]) === name)
    .map(({ from, to }) => essence(text.slice(from, to)))
    .join("\n");
}

/** The task to grade. The answer's lines keep their numbers, so errors point into the editor. */
export function gradedText({ start, given }: Lesson, answer: string): string {
  for (const name of given) {
    const original = definitionsOf(name, start);
    if (!original) throw new Error(`The lesson is at fault: start.moxi does not define “${name}”.`);
    if (original !== definitionsOf(name, answer))
      throw new Error(`“${name}” is given, so it must stay as it was. Undo your changes to it.`);
  }
  let [text, done] = ["", 0];
  for (const { from, to } of parseForms(answer).filter(isCheck)) {
    text += answer.slice(done, from) + answer.slice(from, to).replace(/./g, " ");
    done = to;
  }
  const checks = parseForms(start)
    .filter(isCheck)
    .map(({ from, to }) => start.slice(from, to));
  return [text + answer.slice(done), ...checks].join("\n");
}

/** The options that count. Never `assume_bounds`, under which false bounds would pass. */
export function gradedOptions({ needsBounds, formulas }: Lesson, options: Options): Options {
  if (formulas.length > 0) return { ltl: formulas.join() };
  if (!needsBounds) return {};
  const bounds = Object.entries(options).filter(([name]) =>
    ["interval", "gradient"].includes(name),
  );
  if (bounds.length === 0)
    throw new Error("This lesson needs bounds. Give some under Abstraction.");
  return Object.fromEntries(bounds);
}

export function hasOwnQueries({ start }: Lesson, answer: string): boolean {
  const checks = (text: string): string =>
    parseForms(text)
      .filter(isCheck)
      .map(({ from, to }) => essence(text.slice(from, to)))
      .join();
  return checks(start) !== checks(answer);
}

export interface Mark {
  goal: Goal;
  result?: Result;
  isMet: boolean;
}

export function marksOf({ goals }: Lesson, run: Run | undefined): Mark[] {
  const all = [...(run?.results.value.values() ?? [])];
  return goals.map((goal) => {
    const results = all.filter(({ query }) => query === goal.query);
    const wrong = results.find(({ verdict }) => verdict !== goal.expect);
    return { goal, result: wrong ?? results[0], isMet: results.length > 0 && !wrong };
  });
}

export function isPass(lesson: Lesson, run: Run): boolean {
  const isWhole = run.isOver.value && run.job.value?.status === "done";
  return isWhole && marksOf(lesson, run).every(({ isMet }) => isMet);
}
