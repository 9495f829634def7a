// The options that put formulas or deadlock to a model in place of its own queries.
import type { Options, Query, Span } from "../api/types";

export const TEMPORAL_OPTIONS = ["ltl", "deadlock"];

export function isPosed({ ltl, deadlock }: Options): boolean {
  return !!ltl || deadlock === "true";
}

/** The options that ask for this query alone, among those that `options` gave. */
export function askingOnly(query: Query, options: Options): Options {
  if (!isPosed(options)) return { ...options, query: query.query };
  const rest = Object.entries(options).filter(([name]) => !TEMPORAL_OPTIONS.includes(name));
  return {
    ...Object.fromEntries(rest),
    ...(query.ltl ? { ltl: query.ltl } : { deadlock: "true" }),
  };
}

/** A list of formulas as the text before a span, in it and after it. */
export function cutAt(list: string, span: Span): [string, string, string] {
  const formulas = [...list.matchAll(/(?:^|,)((?:\{(?:\|[^|]*\|?|[^|}])*\}?|[^,{])*)/g)];
  const match = formulas[span.formula];
  if (!match) return [list, "", ""];
  const [whole, own = ""] = match;
  const start = match.index + whole.length - own.length;
  const characters = Array.from(own);
  const [from, to] = [span.column, span.end_column].map(
    (column) => start + characters.slice(0, column - 1).join("").length,
  );
  return [list.slice(0, from), list.slice(from, to), list.slice(to)];
}
