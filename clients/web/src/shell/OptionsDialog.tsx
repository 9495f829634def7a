// A field for each option that the daemon lists, so that a new option needs no code here.
import type { JSX } from "preact";
import type { OptionInfo } from "../api/types";
import { Button, Dialog, closeDialog } from "../parts/controls";
import { BOUND_OPTIONS } from "../smt/bounds";
import { TEMPORAL_OPTIONS, isPosed } from "../smt/temporal";
import { description, task } from "../state/analysis";
import { options, setOptions, without } from "../state/drafts";

/** Those that the IDE sets by other means. */
const SET_ELSEWHERE = ["name", "explain", ...BOUND_OPTIONS, ...TEMPORAL_OPTIONS];

function choicesOf({ name, type }: OptionInfo): string[] | undefined {
  const { engines = [], formats = [] } = description.value ?? {};
  if (type === "boolean") return ["true", "false"];
  if (name === "engine") return engines.map((engine) => engine.name);
  if (name === "format") return formats.map((format) => format.name);
  return name === "semantics" ? ["standard", "strict"] : undefined;
}

function Field({ option }: { option: OptionInfo }): JSX.Element {
  const { name, type, summary, minimum, maximum } = option;
  const initial = option.default === undefined ? "none" : String(option.default);
  const choices = choicesOf(option);
  const shared = {
    id: `option-${name}`,
    name,
    defaultValue: options.peek()[name] ?? "",
    "aria-describedby": `about-${name}`,
  };
  return (
    <>
      <label for={shared.id}>{name}</label>
      {choices ? (
        <select id={shared.id} name={name} aria-describedby={shared["aria-describedby"]}>
          <option value="">{initial} (default)</option>
          {choices
            .filter((each) => each !== initial)
            .map((each) => (
              <option selected={each === shared.defaultValue}>{each}</option>
            ))}
        </select>
      ) : type === "integer" || type === "number" ? (
        <input
          {...shared}
          type="number"
          placeholder={initial}
          min={minimum}
          max={maximum}
          step={type === "integer" ? 1 : "any"}
        />
      ) : (
        <input
          {...shared}
          type="text"
          placeholder={initial}
          list={name === "query" ? "queries" : undefined}
        />
      )}
      <span id={`about-${name}`} class="muted small">
        {summary}
        {UNITS.get(name)}
      </span>
    </>
  );
}

const UNITS = new Map([
  ["timeout", ", in seconds"],
  ["memory", ", in MiB"],
]);

export function OptionsDialog(): JSX.Element {
  const hidden = isPosed(options.peek()) ? [...SET_ELSEWHERE, "query"] : SET_ELSEWHERE;
  const all = description.value?.options.filter(({ name }) => !hidden.includes(name));
  const apply = (values: Record<string, string>): void => {
    const shown = all?.map(({ name }) => name) ?? [];
    setOptions({ ...without(options.peek(), shown), ...values });
    closeDialog();
  };
  return (
    <Dialog title="Options">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          apply(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
        }}
      >
        <div class="options">
          {all?.map((option) => (
            <Field key={option.name} option={option} />
          ))}
        </div>
        <datalist id="queries">
          {task.peek()?.outline.queries.map(({ query }) => (
            <option value={query} />
          ))}
        </datalist>
        <div class="toolbar">
          <button class="button primary">Apply</button>
          <Button label="Use the defaults" onClick={() => apply({})} />
        </div>
      </form>
    </Dialog>
  );
}
