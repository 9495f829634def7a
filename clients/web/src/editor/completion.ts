import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { task } from "../state/analysis";
import { ATTRIBUTES, COMMANDS, OPERATORS, SORTS } from "./vocabulary";

const WORD = /:?[\w.-]*/;
/** How far round the cursor names are gathered, whatever the model's size. */
const REACH = 20_000;

const LANGUAGE: Completion[] = [
  ...COMMANDS.map(([label, detail, template]) =>
    snippetCompletion(template ?? label, { label, detail }),
  ),
  ...ATTRIBUTES.map(([label, detail]) => ({ label, detail })),
  ...SORTS.map((label) => ({ label, detail: "sort" })),
  ...[...OPERATORS, "true", "false"].map((label) => ({ label, boost: -1 })),
];

export function completeMoxi(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(WORD);
  if (!word || context.matchBefore(/;.*/)) return null;
  if (!context.explicit && !/^[:a-z]/i.test(word.text)) return null;

  const options = new Map<string, Completion>();
  const { state, pos } = context;
  const nearby = state.sliceDoc(Math.max(0, pos - REACH), word.from);
  const text = `${nearby} ${state.sliceDoc(pos, pos + REACH)}`.replace(/;.*/g, "");
  for (const [label] of text.matchAll(/(?<![\w:#.-])[a-z][\w.-]*/gi)) options.set(label, { label });
  for (const system of task.peek()?.outline.systems ?? []) {
    options.set(system.name, { label: system.name, detail: "system" });
    for (const { name, sort } of [...system.input, ...system.output, ...system.local])
      if (options.has(name)) options.set(name, { label: name, detail: sort, boost: 1 });
  }
  for (const option of LANGUAGE) options.set(option.label, option);
  return { from: word.from, options: [...options.values()], validFor: /^:?[\w.-]*$/ };
}
