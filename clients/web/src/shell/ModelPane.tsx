// The editor, with the run controls above it and the outline below.
import { ChartSpline, Check, Play, SlidersHorizontal, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "../api/types";
import { goTo, mountEditor } from "../editor/editor";
import { Button, Note, Segments, Select } from "../parts/controls";
import { Fault } from "../parts/Fault";
import { BOUND_OPTIONS, boundsOf, describeBound } from "../smt/bounds";
import { TEMPORAL_OPTIONS, isPosed } from "../smt/temporal";
import { description, fault, task } from "../state/analysis";
import { runDraft } from "../state/current";
import { draft, options, setName, setOptions, without } from "../state/drafts";
import { switchFormat } from "../state/files";
import { attempt, dialog } from "../state/ui";
import { FormulaBar } from "./FormulaBar";

const MOST_LINKS = 200;

function RunBar(): JSX.Element {
  const { engines = [], options: known = [] } = description.value ?? {};
  const initial = String(known.find(({ name }) => name === "engine")?.default ?? "");
  const engine = options.value.engine ?? initial;
  const bounds = boundsOf(options.value);
  const shown = ["engine", ...BOUND_OPTIONS, ...TEMPORAL_OPTIONS];
  if (isPosed(options.value)) shown.push("query");
  const set = (name: string, value: string): void =>
    setOptions({ ...options.value, [name]: value });
  return (
    <div class="toolbar bar">
      <Button label="Run" title="Run (Ctrl+Enter)" icon={Play} look="primary" onClick={runDraft} />
      <Select
        label="Engine"
        title={engines.find(({ name }) => name === engine)?.summary}
        value={engine}
        choices={engines.map(({ name }) => [name, name] as const)}
        onChange={(name) => set("engine", name === initial ? "" : name)}
      />
      <Button
        label="Options"
        icon={SlidersHorizontal}
        look="icon"
        onClick={() => (dialog.value = "options")}
      />
      <Button
        label="Abstraction"
        title="Replace what computes a number by its bounds"
        icon={ChartSpline}
        look="shrinks"
        onClick={() => (dialog.value = "bounds")}
      />
      <FormatSwitch />
      {bounds.map((bound) => (
        <button
          type="button"
          class="mark"
          title="Edit the bounds"
          onClick={() => (dialog.value = "bounds")}
        >
          {describeBound(bound)}
          {options.value.assume_bounds === "true" && ", assumed"}
        </button>
      ))}
      {Object.entries(without(options.value, shown)).map(([name, value]) => (
        <button type="button" class="mark" title="Remove this option" onClick={() => set(name, "")}>
          {name} {value} <X aria-hidden />
        </button>
      ))}
    </div>
  );
}

function FormatSwitch(): JSX.Element | null {
  const format = task.value?.outline.format;
  if (!format || draft.value.lesson) return null;
  const choices: [string, string][] = [
    ["moxi", "MoXI"],
    ["json", "JSON"],
  ];
  const shown = draft.value.binary ? "moxi" : format;
  if (!choices.some(([name]) => name === shown)) choices.unshift([shown, shown]);
  return (
    <span class="end">
      <Segments
        label="Format"
        value={shown}
        choices={choices}
        onChange={(to) => {
          if (to !== shown) attempt(switchFormat(to));
        }}
      />
    </span>
  );
}

function Links({ title, items }: { title: string; items: [string, Place][] }): JSX.Element {
  return (
    <>
      <span class="muted">{title}</span>
      {items.slice(0, MOST_LINKS).map(([name, place]) => (
        <button type="button" class="link" title={`Line ${place.line}`} onClick={() => goTo(place)}>
          {name}
        </button>
      ))}
      {items.length > MOST_LINKS && <span>and {items.length - MOST_LINKS} more</span>}
    </>
  );
}

function Outline(): JSX.Element {
  if (fault.value) return <Fault error={fault.value} />;
  if (!task.value) return <p class="outline muted">Reading the model…</p>;
  const { systems, queries } = task.value.outline;
  return (
    <nav class="outline" aria-label="Outline">
      <Check role="img" aria-label="No errors" />
      <Links title="Systems" items={systems.map((system) => [system.name, system])} />
      <Links title="Queries" items={queries.map((query) => [query.query, query])} />
    </nav>
  );
}

function BinaryNote(): JSX.Element | null {
  if (!draft.value.binary) return null;
  return (
    <Note kind="info">
      This is binary AIGER, shown as MoXI. The file itself is checked, until you edit this text.
    </Note>
  );
}

export function FileName(): JSX.Element {
  return (
    <input
      class="file-name"
      aria-label="File name"
      spellcheck={false}
      maxLength={200}
      value={draft.value.name}
      onInput={({ currentTarget }) => setName(currentTarget.value)}
    />
  );
}

export function ModelPane(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (host.current) mountEditor(host.current);
  }, []);
  return (
    <section class="pane model" aria-label="Editor">
      <RunBar />
      <FormulaBar />
      <BinaryNote />
      <div ref={host} class="editor" />
      <div class="status">
        <Outline />
      </div>
    </section>
  );
}
