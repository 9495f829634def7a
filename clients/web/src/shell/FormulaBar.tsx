// The field for temporal formulas, and the other questions that replace a model's own queries.
import type { JSX } from "preact";
import { validate } from "../api/task";
import { useAnswer } from "../parts/answer";
import { Select } from "../parts/controls";
import { TEMPORAL_OPTIONS, cutAt, isPosed } from "../smt/temporal";
import { fault, task } from "../state/analysis";
import { runDraft } from "../state/current";
import { options, setOptions, without } from "../state/drafts";

function set(name: string, value: string): void {
  const next = { ...options.peek(), [name]: value };
  // With nothing to lend to, `query` would hide the model's other queries.
  setOptions(isPosed(next) || !isPosed(options.peek()) ? next : without(next, ["query"]));
}

/** The outline lists the formulas now, so the model's own queries take another look. */
function Lender(): JSX.Element | null {
  const [valid, chosen] = [task.value, options.value.query ?? ""];
  const { value: queries = [] } = useAnswer(
    async (signal) => {
      if (!valid) return [];
      const plain = without(valid.options, [...TEMPORAL_OPTIONS, "query"]);
      return (await validate({ ...valid, options: plain }, signal)).outline.queries;
    },
    [valid?.text],
  );
  const lenders = queries
    .filter(({ conditions }) => conditions.some(({ attribute }) => LENT.includes(attribute)))
    .map(({ query }) => query);
  const names = [...new Set(["", ...lenders, chosen])];
  if (names.length === 1) return null;
  return (
    <Select
      label="Given"
      title="Take the assumptions and fairness of a query"
      value={chosen}
      choices={names.map((name) => [name, name || "nothing"] as const)}
      onChange={(name) => set("query", name)}
    />
  );
}

const LENT = ["assumption", "fairness"];

export function FormulaBar(): JSX.Element {
  const text = options.value.ltl ?? "";
  const span = fault.value?.span;
  const [before, wrong, after] = span && text ? cutAt(text, span) : [text, undefined, ""];
  // The copy behind the field gives it its height, and carries the underline.
  return (
    <div class="toolbar bar">
      <label class="muted" for="formula">
        Formula
      </label>
      <div class="formula">
        <div aria-hidden>
          {before}
          {wrong !== undefined && <mark>{wrong || "\u00a0"}</mark>}
          {after}{" "}
        </div>
        <textarea
          id="formula"
          rows={1}
          spellcheck={false}
          autocapitalize="off"
          placeholder="G (req -> F ack)"
          title="Temporal formulas, with commas between them, to check in place of the queries"
          aria-invalid={wrong !== undefined}
          value={text}
          onInput={({ currentTarget }) => set("ltl", currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            runDraft();
          }}
        />
      </div>
      <label class="field" title="Can it reach a state with no successor?">
        <input
          type="checkbox"
          checked={options.value.deadlock === "true"}
          onChange={({ currentTarget }) => set("deadlock", currentTarget.checked ? "true" : "")}
        />
        <span>Deadlock</span>
      </label>
      {isPosed(options.value) && <Lender />}
    </div>
  );
}
