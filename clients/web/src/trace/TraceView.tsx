// A trace with its controls.
import { ChevronLeft, ChevronRight, Flag, Repeat, X, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Band, Trace, Values } from "../api/types";
import { Button, Segments, Select } from "../parts/controls";
import { clip } from "../parts/words";
import { RADIXES, isBits, isNumeric, showValue } from "../smt/value";
import { stored } from "../state/storage";
import { radix } from "../state/ui";
import { type Cursor, Grid } from "./Grid";
import { type Flaw, Plot } from "./Plot";
import { formulaRowsOf, matches, rowsOf, withTruths } from "./rows";

interface TraceProps {
  trace: Trace;
  /** The goals met at each step, if that is more than `trace.reached` says. */
  goals?: ReadonlyMap<number, string[]>;
  /** The cursor stays at the newest state. */
  followsEnd?: boolean;
  /** With bands, it opens as a plot. */
  bands?: Band[];
  flaw?: Flaw;
  actions?: (step: number) => ComponentChildren;
}

const isWave = stored("waveform", true);
const [SAMPLED_STATES, SAMPLED_NAMES, MOST_LETTERS, FEW_VARIABLES] = [24, 400, 22, 5];
const MOST_PLOTS = 8;
const LOOKS = ["Waveform", "Table", "Plot"];

function goalsOf(trace: Trace): Map<number, string[]> {
  const goals = new Map<number, string[]>();
  for (const [name, step] of Object.entries(trace.reached ?? {}))
    goals.set(step, [...(goals.get(step) ?? []), name]);
  return goals;
}

/** The length of the longer values, judged by a sample. */
function lettersFor(states: Values[], show: (term: string) => string): number {
  const stride = Math.ceil(states.length / SAMPLED_STATES);
  const lengths = states
    .filter((_, step) => (states.length - 1 - step) % stride === 0)
    .flatMap((state) => Object.values(state).slice(0, SAMPLED_NAMES))
    .map((term) => show(term).length);
  return Math.min(MOST_LETTERS, Math.max(3, String(states.length).length, ...lengths));
}

function Facts({ title, lines }: { title: string; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <details open={lines.length < 5}>
      <summary>{title}</summary>
      <pre>{lines.join("\n")}</pre>
    </details>
  );
}

export function TraceView({ trace, followsEnd, actions, ...props }: TraceProps): JSX.Element {
  const { loop = null } = trace;
  const states = useMemo(() => withTruths(trace), [trace.states]);
  const { bands = [], flaw } = props;
  const [wanted, setCursor] = useState<Cursor>({ step: flaw?.step ?? 0, row: -1 });
  const [wantsPlot, setPlot] = useState(bands.length > 0);
  const [filter, setFilter] = useState("");
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const [zoom, setZoom] = useState(1);
  useLayoutEffect(() => {
    if (followsEnd) setCursor((old) => ({ ...old, step: states.length - 1 }));
  }, [states.length]);

  const base = radix.value;
  const show = (term: string): string => showValue(term, base);
  const names = useMemo(() => Object.keys(trace.states[0] ?? {}), [states]);
  const rows = useMemo(
    () => [...formulaRowsOf(trace, filter, toggled), ...rowsOf(names, filter, toggled)],
    [names, filter, toggled],
  );
  const letters = useMemo(() => lettersFor(states, show), [states, base]);
  const hasBits = useMemo(() => Object.values(states[0] ?? {}).some(isBits), [states]);
  const numeric = useMemo(
    () => names.filter((name) => isNumeric(states[0]?.[name] ?? "")),
    [names],
  );
  const isPlot = wantsPlot && numeric.length + bands.length > 0;
  const look = isPlot ? "Plot" : isWave.value ? "Waveform" : "Table";
  const plotted = [
    ...bands,
    ...numeric
      .filter((name) => bands.every((band) => band.name !== name))
      .map((name) => ({ name })),
  ].filter(({ name }) => matches(name, filter));
  const goals = props.goals ?? goalsOf(trace);

  const within = ({ step, row }: Cursor): Cursor => ({
    step: Math.max(0, Math.min(step, states.length - 1)),
    row: Math.max(-1, Math.min(row, rows.length - 1)),
  });
  const cursor = within(wanted);
  const { step } = cursor;
  const goTo = (to: number): void => setCursor(within({ ...cursor, step: to }));
  const row = rows[cursor.row];
  const term = row && !row.group ? states[step]?.[row.name] : undefined;
  const assignments = (values: Values = {}): string[] =>
    Object.entries(values).map(([name, value]) => `${name} = ${show(value)}`);

  return (
    <div class="trace stack">
      <div class="toolbar">
        <Segments
          label="Show the trace as"
          value={look}
          choices={LOOKS.slice(0, numeric.length + bands.length > 0 ? 3 : 2).map(
            (each) => [each, each] as const,
          )}
          onChange={(value) => {
            setPlot(value === "Plot");
            if (value !== "Plot") isWave.value = value === "Waveform";
          }}
        />
        {hasBits && !isPlot && (
          <Select
            label="Radix"
            value={base}
            choices={RADIXES.map((each) => [each, each] as const)}
            onChange={(value) => (radix.value = value)}
          />
        )}
        {names.length > FEW_VARIABLES && (
          <input
            type="search"
            aria-label="Filter variables"
            placeholder="Filter variables"
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
        )}
        {look === "Waveform" && (
          <span class="cluster end">
            <Button
              label="Zoom out"
              icon={ZoomOut}
              look="icon"
              disabled={zoom < 0.1}
              onClick={() => setZoom(zoom / 2)}
            />
            <Button
              label="Zoom in"
              icon={ZoomIn}
              look="icon"
              disabled={zoom > 3}
              onClick={() => setZoom(zoom * 2)}
            />
          </span>
        )}
      </div>
      {isPlot ? (
        <div
          class="plots"
          role="group"
          aria-label="Plots. The arrow keys move through them."
          tabindex={0}
          onKeyDown={(event) => {
            const to = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: states.length }[
              event.key
            ];
            if (to === undefined || event.altKey) return;
            event.preventDefault();
            goTo(to);
          }}
        >
          {plotted.slice(0, MOST_PLOTS).map((band) => (
            <Plot
              key={band.name}
              {...{ band, states, step }}
              flaw={bands.includes(band) ? flaw : undefined}
              onMove={goTo}
            />
          ))}
          {plotted.length > MOST_PLOTS && (
            <p class="muted">
              {plotted.length - MOST_PLOTS} more are not drawn. Filter by name to see them.
            </p>
          )}
        </div>
      ) : (
        <Grid
          {...{ states, rows, goals, loop, letters, show, cursor }}
          isWave={isWave.value}
          zoom={isWave.value ? zoom : 1}
          onMove={(to) => setCursor(within(to))}
          onToggle={(group) => {
            const next = new Set(toggled);
            if (!next.delete(group)) next.add(group);
            setToggled(next);
          }}
        />
      )}
      {filter && (isPlot ? plotted : rows).length === 0 && (
        <p class="muted">No variable has that in its name.</p>
      )}
      <div class="toolbar">
        <span class="cluster">
          <Button
            label="Previous step"
            icon={ChevronLeft}
            look="icon"
            disabled={step === 0}
            onClick={() => goTo(step - 1)}
          />
          <span class="position" role="status">
            Step {step} of {states.length - 1}
          </span>
          <Button
            label="Next step"
            icon={ChevronRight}
            look="icon"
            disabled={step === states.length - 1}
            onClick={() => goTo(step + 1)}
          />
        </span>
        {[...goalsOf(trace)].map(([at, met]) => (
          <button type="button" class="mark goal" onClick={() => goTo(at)}>
            <Flag aria-hidden /> {met.join(", ")} at step {at}
          </button>
        ))}
        {loop !== null && (
          <button type="button" class="mark loop" onClick={() => goTo(loop)}>
            <Repeat aria-hidden /> after step {states.length - 1}, back to step {loop}
          </button>
        )}
        {flaw && (
          <button type="button" class="mark flaw" onClick={() => goTo(flaw.step)}>
            <X aria-hidden /> {flaw.variable} {flaw.text}
          </button>
        )}
        <span class="cluster end">{actions?.(step)}</span>
      </div>
      <p class="value" role="status">
        {term !== undefined && `${row?.name ?? ""} = ${clip(show(term), 20_000)}`}
      </p>
      <Facts
        title="Fixed for the whole run"
        lines={[...assignments(trace.constants), ...trace.functions]}
      />
      <Facts title="A state that can follow the last" lines={assignments(trace.successor)} />
    </div>
  );
}
