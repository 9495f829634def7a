// A numeric variable over time, inside its band. Only the drawing is in floating point: the
// values written beside it are exact, and the daemon says where a bound is broken.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Band, Values } from "../api/types";
import { clip } from "../parts/words";
import { approximate, showValue } from "../smt/value";
import { rem } from "../state/ui";

/** The step to point out, and in a few words why. */
export interface Flaw {
  step: number;
  text: string;
  /** Without one it is marked in the plot of each variable with bounds. */
  variable?: string;
}

interface PlotProps {
  band: Band;
  states: Values[];
  flaw?: Flaw;
  step: number;
  onMove: (step: number) => void;
}

const [MOST_LETTERS, LEAST_DOT_SPACING] = [8, 9];

/** Bounds take a bit-vector as unsigned, so a plot does. */
function show(term: string): string {
  return showValue(term, "unsigned");
}

export function Plot({ band, states, flaw, step, onMove }: PlotProps): JSX.Element {
  const { name, low, high } = band;
  const frame = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.target.clientWidth ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const points = useMemo(
    () =>
      states
        .map((state, at) => ({
          at,
          term: state[name] ?? "",
          value: approximate(state[name] ?? ""),
        }))
        .filter(({ value }) => Number.isFinite(value)),
    [states, name],
  );
  const limits = [low, high]
    .flatMap((term) => (term === undefined ? [] : { term, value: approximate(term) }))
    .filter(({ value }) => Number.isFinite(value));
  const levels = [...limits, ...points].sort((a, b) => a.value - b.value);
  const [least, most] = [levels[0]?.value ?? 0, levels.at(-1)?.value ?? 0];

  const unit = rem.value;
  const [left, right, top, bottom] = [unit * 4.2, width - unit, unit * 0.7, unit * 7];
  const last = states.length - 1;
  const x = (at: number): number => left + (right - left) * (last > 0 ? at / last : 0.5);
  const y = (value: number): number =>
    bottom - (bottom - top) * (most > least ? (value - least) / (most - least) : 0.5);

  // The band's ends are labelled first, then the extremes if there is room.
  const labels: typeof limits = [];
  for (const level of [...limits, ...levels.slice(0, 1), ...levels.slice(-1)])
    if (labels.every(({ value }) => Math.abs(y(value) - y(level.value)) > unit * 0.8))
      labels.push(level);
  const line = points
    .map(({ at, value }, n) => `${points[n - 1]?.at === at - 1 ? "L" : "M"}${x(at)} ${y(value)}`)
    .join("");
  const hasDots = (right - left) / states.length >= LEAST_DOT_SPACING;
  const flawed = (flaw?.variable ?? name) === name && points.find(({ at }) => at === flaw?.step);
  const range = low !== undefined && high !== undefined && `${show(low)} to ${show(high)}`;
  const [floor, ceiling] = limits;

  return (
    <figure ref={frame} class="plot">
      <figcaption>
        <code>{name}</code> = <b>{clip(show(states[step]?.[name] ?? ""), 40)}</b>
        {range && <span class="muted">band {range}</span>}
        {points.length < states.length && (
          <span class="muted">irrational and huge values are not drawn</span>
        )}
      </figcaption>
      <svg
        role="img"
        aria-label={`${name} over time. The table has its values.`}
        width={width}
        height={bottom + unit * 1.6}
        onClick={({ clientX, currentTarget }) => {
          const offset = clientX - currentTarget.getBoundingClientRect().left;
          onMove(Math.round(((offset - left) / (right - left)) * last));
        }}
      >
        {width > 0 && (
          <>
            {floor && ceiling && (
              <rect
                class="band"
                x={left}
                y={y(ceiling.value)}
                width={right - left}
                height={y(floor.value) - y(ceiling.value)}
              />
            )}
            {labels.map((level) => (
              <g class={limits.includes(level) ? "limit" : "level"}>
                <path d={`M${left} ${y(level.value)}H${right}`} />
                <text x={left - unit / 2} y={y(level.value)}>
                  {brief(show(level.term), level.value)}
                </text>
              </g>
            ))}
            <path class="now" d={`M${x(step)} ${top}V${bottom}`} />
            <path class="line" d={line} />
            {hasDots && points.map(({ at, value }) => <circle cx={x(at)} cy={y(value)} r={3} />)}
            {flawed && (
              <path
                class="flaw"
                d={`M${x(flawed.at) - 6} ${y(flawed.value) - 6}l12 12m0-12l-12 12`}
              />
            )}
            {ticks(last, (right - left) / (unit * 3)).map((at) => (
              <text class="tick" x={x(at)} y={bottom + unit}>
                {at}
              </text>
            ))}
          </>
        )}
      </svg>
    </figure>
  );
}

function brief(exact: string, value: number): string {
  return exact.length <= MOST_LETTERS ? exact : `≈${value.toPrecision(3).replace("e+", "e")}`;
}

/** Round steps up to `last`, about `room` of them at most. */
function ticks(last: number, room: number): number[] {
  const wanted = Math.max(1, last / Math.max(1, room));
  const power = 10 ** Math.floor(Math.log10(wanted));
  const every = power * ([1, 2, 5].find((n) => n * power >= wanted) ?? 10);
  return Array.from({ length: Math.floor(last / every) + 1 }, (_, n) => n * every);
}
