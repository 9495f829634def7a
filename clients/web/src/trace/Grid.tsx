// A trace with a row for each variable and a column for each step. Only what is in view is drawn,
// so its size does not matter.
import { ChevronDown, ChevronRight, Flag, Repeat } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Values } from "../api/types";
import { classes, count } from "../parts/words";
import { rem } from "../state/ui";
import type { Row } from "./rows";
import { Wave } from "./Wave";

export interface Cursor {
  step: number;
  row: number;
}

export interface GridProps {
  states: Values[];
  rows: Row[];
  /** The goals met at each step. */
  goals: ReadonlyMap<number, string[]>;
  loop: number | null;
  isWave: boolean;
  /** The letters that a column should have room for. */
  letters: number;
  zoom: number;
  show: (term: string) => string;
  cursor: Cursor;
  onMove: (cursor: Cursor) => void;
  onToggle: (group: string) => void;
}

/** Rows and columns drawn beyond each edge, for the frame before a scroll is heard of. */
const SPARE = 3;

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first) }, (_, offset) => first + offset);
}

function moveBy(event: KeyboardEvent, { states, rows, cursor }: GridProps): Partial<Cursor> | null {
  const { step, row } = cursor;
  const name = rows[row]?.name ?? "";
  const along = (direction: number): Partial<Cursor> => {
    let to = step + direction;
    while (event.shiftKey && states[to] && states[to]?.[name] === states[step]?.[name])
      to += direction;
    return { step: to };
  };
  const moves: Record<string, (() => Partial<Cursor>) | undefined> = {
    ArrowLeft: () => along(-1),
    ArrowRight: () => along(1),
    ArrowUp: () => ({ row: row - 1 }),
    ArrowDown: () => ({ row: row + 1 }),
    PageUp: () => ({ step: step - 10 }),
    PageDown: () => ({ step: step + 10 }),
    Home: () => ({ step: 0 }),
    End: () => ({ step: states.length - 1 }),
  };
  return event.altKey ? null : (moves[event.key]?.() ?? null);
}

function StepHead(props: { step: number; grid: GridProps; width: number }): JSX.Element {
  const { step, grid, width } = props;
  const goals = grid.goals.get(step);
  const isLoop = grid.loop !== null && step >= grid.loop;
  const every = [1, 5, 10, 20].find((n) => n * width > String(step).length * 0.6 * rem.value + 8);
  const marks = [goals && `reaches ${goals.join(", ")}`, step === grid.loop && "the loop starts"];
  const title = [`Step ${step}`, ...marks.filter(Boolean)].join(": ");
  return (
    <div
      role="columnheader"
      aria-label={title}
      title={title}
      class={classes("cell", goals && "goal", isLoop && "loop", step === grid.cursor.step && "at")}
      style={{ "--step": step }}
    >
      {step === grid.loop && <Repeat aria-hidden />}
      {goals && <Flag aria-hidden />}
      {step % (every ?? 50) === 0 && step}
    </div>
  );
}

function RowHead({ row, value }: { row: Row; value?: string }): JSX.Element {
  const Chevron = row.group?.isOpen ? ChevronDown : ChevronRight;
  return (
    <div
      role="rowheader"
      class="name"
      title={row.name}
      aria-expanded={row.group?.isOpen}
      style={{ "--depth": row.depth }}
    >
      {row.group && <Chevron aria-hidden />}
      <span>{row.label}</span>
      {row.group && <small title={count(row.group.size, "row")}>{row.group.size}</small>}
      {value !== undefined && <b>{value}</b>}
    </div>
  );
}

export function Grid(props: GridProps): JSX.Element {
  const { states, rows, isWave, show, cursor, onMove, onToggle } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [corner, setCorner] = useState<Cursor>({ step: 0, row: 0 });

  const letterWidth = rem.value * 0.48;
  const rowHeight = Math.round(rem.value * 1.75);
  const longest = rows.reduce((most, row) => Math.max(most, row.label.length + 2 * row.depth), 6);
  const nameLetters = longest + 5 + (isWave ? Math.min(props.letters, 10) : 0);
  const nameWidth = Math.round(Math.min(nameLetters * letterWidth, size.width * 0.45));
  const room = size.width - nameWidth;
  const fitting = Math.min(Math.floor(room / states.length), rem.value * 6);
  const natural = Math.max((props.letters + 2.5) * letterWidth, fitting);
  const stepWidth = Math.max(4, Math.floor(natural * props.zoom));

  const noteScroll = (): void => {
    const { scrollLeft = 0, scrollTop = 0 } = scroller.current ?? {};
    const [step, row] = [Math.ceil(scrollLeft / stepWidth), Math.floor(scrollTop / rowHeight)];
    if (step !== corner.step || row !== corner.row) setCorner({ step, row });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.target.clientWidth, height: entry.target.clientHeight });
    });
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || room <= 0) return;
    const left = cursor.step * stepWidth;
    box.scrollLeft = Math.min(left, Math.max(box.scrollLeft, left + stepWidth - room));
    noteScroll();
  }, [cursor.step, stepWidth, room]);
  useLayoutEffect(() => {
    const box = scroller.current;
    const top = cursor.row * rowHeight;
    if (!box || cursor.row < 0) return;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + 2 * rowHeight - size.height));
  }, [cursor.row]);

  const first = Math.max(0, corner.step - SPARE);
  const last = Math.min(states.length, corner.step + Math.ceil(room / stepWidth) + SPARE);
  const steps = range(first, last);
  const lastRow = Math.min(rows.length, corner.row + Math.ceil(size.height / rowHeight) + SPARE);

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = moveBy(event, props);
    const row = rows[cursor.row];
    if (move) onMove({ ...cursor, ...move });
    else if (row?.group && (event.key === "Enter" || event.key === " ")) onToggle(row.name);
    else return;
    event.preventDefault();
  };
  const onClick = (event: MouseEvent, row: number): void => {
    const box = scroller.current;
    if (!box) return;
    const x = event.clientX - box.getBoundingClientRect().left - nameWidth;
    if (rows[row]?.group) onToggle(rows[row].name);
    onMove({ row, step: x < 0 ? cursor.step : Math.floor((x + box.scrollLeft) / stepWidth) });
  };

  const valuesOf = ({ name }: Row): JSX.Element | JSX.Element[] => {
    const termAt = (step: number): string | undefined => states[step]?.[name];
    if (isWave) {
      const frame = { first, last, visible: corner.step, stepWidth, letterWidth };
      return <Wave termAt={termAt} show={show} height={rowHeight} {...frame} />;
    }
    return steps.map((step) => (
      <div
        key={step}
        role="gridcell"
        class={step > 0 && termAt(step) !== termAt(step - 1) ? "cell changed" : "cell"}
        style={{ "--step": step }}
      >
        <span>{show(termAt(step) ?? "")}</span>
      </div>
    ));
  };

  return (
    <div
      ref={scroller}
      class="grid"
      role="treegrid"
      aria-label={`Trace, as a ${isWave ? "waveform" : "table"}. The arrow keys move through it.`}
      aria-rowcount={rows.length + 1}
      tabindex={0}
      onScroll={noteScroll}
      onKeyDown={onKeyDown}
      style={{
        "--name": `${nameWidth}px`,
        "--column": `${stepWidth}px`,
        "--row": `${rowHeight}px`,
      }}
    >
      <div
        class="sheet"
        style={{
          width: `${nameWidth + states.length * stepWidth}px`,
          height: `${(rows.length + 1) * rowHeight}px`,
        }}
      >
        <div class="cursor" style={{ "--step": cursor.step }} />
        <div role="row" aria-rowindex={1} class="row head" onClick={(e) => onClick(e, -1)}>
          <div role="columnheader" class="name">
            step
          </div>
          {steps.map((step) => (
            <StepHead key={step} step={step} grid={props} width={stepWidth} />
          ))}
        </div>
        {range(Math.max(0, corner.row - SPARE), lastRow).map((index) => {
          const row = rows[index];
          if (!row) return null;
          const term = isWave && !row.group ? states[cursor.step]?.[row.name] : undefined;
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              aria-level={row.depth + 1}
              class={classes("row", row.group && "group", index === cursor.row && "at")}
              style={{ top: `${(index + 1) * rowHeight}px` }}
              onClick={(event) => onClick(event, index)}
            >
              <RowHead row={row} value={term && show(term)} />
              {!row.group && valuesOf(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
