// Formulas laid out for reading: one conjunct a line, in infix notation or in SMT-LIB.
import { MOST_DEPTH, type Sexp, depthOf, parse, print } from "./sexp";
import { showNumber } from "./value";

export interface Layout {
  conjuncts: Sexp[];
  /** The `let` bindings that are too large to write out at each use. */
  definitions: [name: string, term: Sexp][];
}

const MOST_CHARACTERS = 200_000;
const MOST_INLINED_ATOMS = 24;

/** Null if the formula is too large to be read by anybody. */
export function layOut(formula: string): Layout | null {
  if (formula.length > MOST_CHARACTERS || depthOf(formula) > MOST_DEPTH) return null;
  const inlined = new Map<Sexp, Sexp>();
  const definitions: Layout["definitions"] = [];
  const expand = (term: Sexp): Sexp =>
    typeof term === "string" ? (inlined.get(term) ?? term) : term.map(expand);
  const atoms = (term: Sexp): number =>
    typeof term === "string" ? 1 : term.reduce((sum: number, part) => sum + atoms(part), 0);

  // The engine binds each name once, in `let`s round the whole formula.
  let body = parse(formula);
  while (Array.isArray(body) && body[0] === "let") {
    for (const [name, bound] of body[1] as [string, Sexp][]) {
      const term = expand(bound);
      if (atoms(term) <= MOST_INLINED_ATOMS) inlined.set(name, term);
      else definitions.push([name, term]);
    }
    body = body[2] ?? "";
  }
  const split = (term: Sexp): Sexp[] =>
    Array.isArray(term) && term[0] === "and" ? term.slice(1).flatMap(split) : [term];
  return { conjuncts: split(expand(body)), definitions };
}

// How tightly each kind of operator binds. `and` and `or` are level, so mixing them takes brackets.
const [CHOICE, LOGIC, NEGATION, RELATION, SUM, PRODUCT, ATOM] = [0, 1, 2, 3, 4, 5, 6];

interface Operator {
  sign: string;
  level: number;
  /** The sign of the relation's negation. */
  opposite?: string;
}

const OPERATORS = new Map<Sexp | undefined, Operator>([
  ...["and", "or", "xor"].map((sign) => [sign, { sign, level: LOGIC }] as const),
  ["=>", { sign: "implies", level: LOGIC }],
  ["=", { sign: "=", level: RELATION, opposite: "≠" }],
  ["distinct", { sign: "≠", level: RELATION, opposite: "=" }],
  ...(
    [
      ["<", "≥", "lt"],
      ["≤", ">", "le"],
      [">", "≤", "gt"],
      ["≥", "<", "ge"],
    ] as const
  ).flatMap(([sign, opposite, suffix]): [string, Operator][] => [
    [sign.replace("≤", "<=").replace("≥", ">="), { sign, level: RELATION, opposite }],
    [`bvu${suffix}`, { sign, level: RELATION, opposite }],
    [`bvs${suffix}`, { sign: `${sign}ₛ`, level: RELATION, opposite: `${opposite}ₛ` }],
  ]),
  ...["+", "bvadd"].map((name) => [name, { sign: "+", level: SUM }] as const),
  ...["-", "bvsub"].map((name) => [name, { sign: "-", level: SUM }] as const),
  ...["*", "bvmul"].map((name) => [name, { sign: "×", level: PRODUCT }] as const),
  ...["/", "div", "mod"].map((sign) => [sign, { sign, level: PRODUCT }] as const),
]);

type Shown = [text: string, level: number];

function operand(term: Sexp | undefined, least: number): string {
  const [text, level] = show(term ?? "");
  return level < least ? `(${text})` : text;
}

function chain(operands: Sexp[], sign: string, level: number): Shown {
  const least = level === LOGIC ? NEGATION : level + 1;
  return [operands.map((each) => operand(each, least)).join(` ${sign} `), level];
}

function showNegation(term: Sexp): Shown {
  const opposite = Array.isArray(term) && term.length === 3 && OPERATORS.get(term[0])?.opposite;
  if (opposite) return chain(term.slice(1), opposite, RELATION);
  return [`not ${operand(term, ATOM)}`, NEGATION];
}

function show(term: Sexp): Shown {
  const number = showNumber(term);
  if (number) return [number, number.includes("/") ? PRODUCT : ATOM];
  if (typeof term === "string") return [term.replace(/^#b([01])$/, "$1"), ATOM];

  const [head = "", ...operands] = term;
  const [first = "", second, third] = operands;
  const operator = OPERATORS.get(head);
  // `a ≠ b ≠ c` would not say that all three differ.
  if (operator && operands.length > 1 && (head !== "distinct" || operands.length === 2))
    return chain(operands, operator.sign, operator.level);
  if (head === "not") return showNegation(first);
  if (head === "-") return [`-${operand(first, ATOM)}`, PRODUCT];
  if (head === "select") return [`${operand(first, ATOM)}[${operand(second, CHOICE)}]`, ATOM];
  if (head === "ite") {
    const [test, yes, no] = [first, second, third].map((each) => operand(each, LOGIC));
    return [`if ${test ?? ""} then ${yes ?? ""} else ${no ?? ""}`, CHOICE];
  }
  if (Array.isArray(head) && head[1] === "extract") {
    const range = [...new Set(head.slice(2))].join(":");
    return [`${operand(first, ATOM)}[${range}]`, ATOM];
  }
  if (head === "_" || head === "as" || head === "let") return [print(term), ATOM];
  return [`${print(head)}(${operands.map(infix).join(", ")})`, ATOM];
}

export function infix(term: Sexp): string {
  return show(term)[0];
}

/** A small formula on one line. */
export function readable(formula: string): string {
  const layout = layOut(formula);
  if (!layout || layout.definitions.length > 0) return formula;
  const { conjuncts } = layout;
  return infix(conjuncts.length === 1 ? (conjuncts[0] ?? "") : ["and", ...conjuncts]);
}
