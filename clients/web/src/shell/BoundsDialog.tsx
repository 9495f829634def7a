// Intervals and gradients, which stand in for the part of the model that computes a variable.
import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../api/connection";
import { step, validate } from "../api/task";
import type { Options } from "../api/types";
import { useAnswer } from "../parts/answer";
import { Button, Dialog, Note, closeDialog } from "../parts/controls";
import { BOUND_OPTIONS, type Bound, NO_BOUND, boundsOf, optionsOf } from "../smt/bounds";
import { task } from "../state/analysis";
import { draft, options, setOptions, without } from "../state/drafts";
import { attempt } from "../state/ui";

const FIELDS: [field: keyof Bound, label: string, example: string][] = [
  ["variable", "Variable", "name"],
  ["low", "Lowest", "any"],
  ["high", "Highest", "any"],
  ["gradient", "Change per step", "any"],
];

async function numericVariables(signal: AbortSignal): Promise<string[]> {
  const valid = task.peek();
  if (!valid) return [];
  const fields = { result: 0, from: null, limit: 1 };
  const { variables } = await step(valid, fields, signal);
  return variables
    .filter(({ sort }) => /^(Int|Real|\(_ BitVec)/.test(sort))
    .map(({ name }) => name);
}

/** Why the daemon refuses these options, unless it is the model that is at fault. */
async function complaintAbout(all: Options): Promise<string | null> {
  try {
    await validate({ ...draft.peek(), options: all });
    return null;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return BOUND_OPTIONS.includes(error.option ?? "") ? error.message : null;
  }
}

/** A row that is used needs its variable, and an interval needs both ends. */
function isNeeded({ low, high, gradient }: Bound, field: keyof Bound): boolean {
  return field !== "gradient" && !!(low || high || (field === "variable" && gradient));
}

export function BoundsDialog(): JSX.Element {
  const [bounds, setBounds] = useState(() => {
    const given = boundsOf(options.peek());
    return given.length > 0 ? given : [NO_BOUND];
  });
  const [isAssumed, setAssumed] = useState(options.peek().assume_bounds === "true");
  const [complaint, setComplaint] = useState<string | null>(null);
  const { value: names = [] } = useAnswer(numericVariables, []);

  const apply = async (rows: Bound[]): Promise<void> => {
    const wanted = Object.entries(optionsOf(rows)).filter(([, list]) => list);
    if (isAssumed && wanted.length > 0) wanted.push(["assume_bounds", "true"]);
    const all = { ...without(options.peek(), BOUND_OPTIONS), ...Object.fromEntries(wanted) };
    const refusal = await complaintAbout(all);
    setComplaint(refusal);
    if (refusal) return;
    setOptions(all);
    closeDialog();
  };

  return (
    <Dialog title="Abstraction">
      <p>
        Replace the part of the model that computes a number by what you know of it: its range, how
        far it moves in a step, or both. The simpler model is checked, and so are your bounds.
      </p>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(apply(bounds));
        }}
      >
        {bounds.map((bound, at) => (
          <div class="bound" role="group" aria-label={`Bound ${at + 1}`}>
            {FIELDS.map(([field, label, example]) => (
              <label>
                <span class="muted small">{label}</span>
                <input
                  list={field === "variable" ? "numeric-variables" : undefined}
                  placeholder={example}
                  spellcheck={false}
                  autocapitalize="none"
                  required={isNeeded(bound, field)}
                  value={bound[field]}
                  onInput={({ currentTarget: { value } }) =>
                    setBounds((old) =>
                      old.map((each, index) => (index === at ? { ...each, [field]: value } : each)),
                    )
                  }
                />
              </label>
            ))}
            <Button
              label="Remove this bound"
              icon={Trash2}
              look="icon"
              onClick={() => setBounds(bounds.filter((_, index) => index !== at))}
            />
          </div>
        ))}
        <datalist id="numeric-variables">
          {names.map((name) => (
            <option value={name} />
          ))}
        </datalist>
        <p class="muted small">
          Numbers are exact, such as <code>-2.5</code> or <code>1/3</code>. A change of{" "}
          <code>2/dt</code> is 2 for each unit of the variable or constant <code>dt</code>.
        </p>
        <label class="field">
          <input
            type="checkbox"
            checked={isAssumed}
            onChange={({ currentTarget }) => setAssumed(currentTarget.checked)}
          />
          Assume the bounds. A verdict then holds only if they do
        </label>
        {complaint && <Note kind="error">{complaint}</Note>}
        <div class="toolbar">
          <button class="button primary">Apply</button>
          <Button
            label="Add a variable"
            icon={Plus}
            onClick={() => setBounds([...bounds, NO_BOUND])}
          />
          <Button label="Use no bounds" onClick={() => attempt(apply([]))} />
        </div>
      </form>
    </Dialog>
  );
}
