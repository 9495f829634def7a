// The options `interval` and `gradient`, as a row for each variable. The daemon alone judges them.
import type { Options } from "../api/types";

export interface Bound {
  variable: string;
  low: string;
  high: string;
  /** D, or D/DT. */
  gradient: string;
}

export const BOUND_OPTIONS = ["interval", "gradient", "assume_bounds"];
export const NO_BOUND: Bound = { variable: "", low: "", high: "", gradient: "" };

/** Each item's variable and the rest. A name in bars may hold commas and colons. */
function itemsOf(list = ""): [string, string][] {
  return (list.match(/(\|[^|]*\||[^,])+/g) ?? []).map((item) => {
    const name = /^(\|[^|]*\||[^:])*/.exec(item)?.[0] ?? "";
    return [name.trim().replaceAll("|", ""), item.slice(name.length + 1).trim()];
  });
}

export function boundsOf(options: Options): Bound[] {
  const bounds = itemsOf(options.interval).map(([variable, range]) => {
    const [low = "", ...rest] = range.split("..");
    return { ...NO_BOUND, variable, low, high: rest.join("..") };
  });
  for (const [variable, gradient] of itemsOf(options.gradient)) {
    const row = bounds.find((each) => each.variable === variable && !each.gradient);
    if (row) row.gradient = gradient;
    else bounds.push({ ...NO_BOUND, variable, gradient });
  }
  return bounds;
}

export function optionsOf(bounds: Bound[]): Options {
  const list = (rest: (bound: Bound) => string): string =>
    bounds
      .filter(rest)
      .map((bound) => {
        const name = bound.variable.trim().replaceAll("|", "");
        return `${/[\s,:]/.test(name) ? `|${name}|` : name}:${rest(bound)}`;
      })
      .join();
  return {
    interval: list(({ low, high }) => (low || high) && `${low.trim()}..${high.trim()}`),
    gradient: list(({ gradient }) => gradient.trim()),
  };
}

/** Such as "level 0..100, ±2 a step". */
export function describeBound({ variable, low, high, gradient }: Bound): string {
  const parts = [low && `${low}..${high}`, gradient && `±${gradient} a step`];
  return `${variable} ${parts.filter(Boolean).join(", ")}`;
}
