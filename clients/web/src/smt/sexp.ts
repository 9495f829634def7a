// Just enough of SMT-LIB's syntax to show values and formulas, and to tell commands apart.
// The daemon alone decides what a task means.

export type Sexp = string | Sexp[];

export interface Form {
  sexp: Sexp;
  from: number;
  to: number;
}

const TOKEN = /;[^\r\n]*|[()]|"(?:[^"]|"")*"|\|[^|]*\|['’]?|[^\s();]+/g;

/** The complete top-level forms of `text`, with their places. It nests to any depth. */
export function parseForms(text: string): Form[] {
  const forms: Form[] = [];
  const open: Sexp[][] = [];
  let from = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith(";")) continue;
    if (open.length === 0) from = index;
    if (token === "(") {
      open.push([]);
      continue;
    }
    const sexp = (token === ")" ? open.pop() : token) ?? token;
    const parent = open.at(-1);
    if (parent) parent.push(sexp);
    else forms.push({ sexp, from, to: index + token.length });
  }
  return forms;
}

export function parse(text: string): Sexp {
  return parseForms(text)[0]?.sexp ?? text;
}

/** The text without its layout and comments. */
export function essence(text: string): string {
  return (text.match(TOKEN) ?? []).filter((token) => !token.startsWith(";")).join(" ");
}

export function unquote(symbol: string): string {
  return symbol.replace(/^\|(.*)\|$/s, "$1");
}

/** How deep the parentheses of `text` go. Printing recurses, so callers look first. */
export function depthOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "(") deepest = Math.max(deepest, ++depth);
    else if (token === ")") depth--;
  }
  return deepest;
}

export const MOST_DEPTH = 400;

export function print(sexp: Sexp): string {
  return typeof sexp === "string" ? sexp : `(${sexp.map(print).join(" ")})`;
}
