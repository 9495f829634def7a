// Lessons, as read from their folders. docs/teaching.md describes the files.
import { signal } from "@preact/signals";
import { messageOf, requestJson } from "../api/connection";
import type { LessonFolder, Options } from "../api/types";
import { keptDraft, newDraft, openDraft } from "../state/drafts";
import { stored } from "../state/storage";
import { pane, view } from "../state/ui";

export interface Goal {
  query: string;
  expect: "reachable" | "unreachable";
  text: string;
}

export interface Lesson {
  id: string;
  title: string;
  text: string;
  start: string;
  goals: Goal[];
  /** The definitions in `start` that an answer must leave alone. */
  given: string[];
  options: Options;
  /** With any, the goals are about these, as ltl-0 and so on, and not about the queries. */
  formulas: string[];
  /** An answer is graded under the student's interval and gradient. */
  needsBounds: boolean;
}

export interface Catalogue {
  lessons: Lesson[];
  /** What is wrong with the folders that are not lessons, for their author. */
  faults: string[];
}

export const catalogue = signal<Catalogue | null>(null);
export const passed = stored<string[]>("passed", []);

function readGoal(entry: unknown): Goal {
  const { query, expect, text } = (entry ?? {}) as Record<string, unknown>;
  if (typeof query !== "string" || (expect !== "reachable" && expect !== "unreachable"))
    throw new Error('each goal needs a "query", and "expect": "reachable" or "unreachable"');
  return { query, expect, text: typeof text === "string" ? text : `${query} is ${expect}` };
}

function readSettings(json: string): Omit<Lesson, "id" | "title" | "text" | "start"> {
  const settings = JSON.parse(json) as Record<string, unknown>;
  const {
    goals,
    given = [],
    formulas = [],
    options = {},
    needs_bounds: needsBounds = false,
    ...rest
  } = settings;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) throw new Error(`"${unknown}" is not a field`);
  if (!Array.isArray(goals) || !Array.isArray(given) || !Array.isArray(formulas))
    throw new Error('"goals", "given" and "formulas" must be lists');
  if (typeof needsBounds !== "boolean") throw new Error('"needs_bounds" must be true or false');
  const read = goals.map(readGoal);
  if (!read.some(({ expect }) => expect === "reachable"))
    throw new Error('one goal must expect "reachable", or a model with no runs would pass');
  const pairs = Object.entries(options as object).map(([name, value]) => [name, String(value)]);
  return {
    goals: read,
    given: given.map(String),
    formulas: formulas.map(String),
    options: Object.fromEntries(pairs) as Options,
    needsBounds,
  };
}

function readLesson({ id, files }: LessonFolder): Lesson {
  const file = (name: string): string => {
    if (files[name] === undefined) throw new Error(`${id}/${name} is missing`);
    return files[name].replace(/^\uFEFF/, "");
  };
  const [text, start, json] = [file("lesson.md"), file("start.moxi"), file("lesson.json")];
  const heading = /^\s*#[ \t]+(.*)/.exec(text);
  try {
    const title = heading?.[1] ?? id;
    return { id, title, text: text.slice(heading?.[0].length), start, ...readSettings(json) };
  } catch (error) {
    throw new Error(`${id}/lesson.json: ${messageOf(error)}`);
  }
}

export async function loadCatalogue(): Promise<Catalogue> {
  const { lessons: folders } = await requestJson<{ lessons: LessonFolder[] }>("v1/lessons");
  const result: Catalogue = { lessons: [], faults: [] };
  for (const folder of folders) {
    try {
      result.lessons.push(readLesson(folder));
    } catch (error) {
      result.faults.push(messageOf(error));
    }
  }
  return (catalogue.value = result);
}

/** Goes back to the student's work on it, if there is any. */
export function openLesson({ id, start, options }: Lesson): void {
  const fields = { id: `lesson:${id}`, name: `${id}.moxi`, text: start, options, lesson: id };
  openDraft(keptDraft(fields.id) ?? newDraft(fields));
  pane.value = "lesson";
  view.value = "results";
}
