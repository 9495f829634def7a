// Values between SMT-LIB and the way people write them. Nothing is ever rounded.
import { MOST_DEPTH, type Sexp, depthOf, parse, print, unquote } from "./sexp";

export const RADIXES = ["unsigned", "signed", "hex", "binary"] as const;
export type Radix = (typeof RADIXES)[number];

export function isBits(term: string): boolean {
  return /^#[bx]/.test(term);
}

/** Whether a value is an Int, a Real or a bit-vector of more than one bit. */
export function isNumeric(term: string): boolean {
  return /^(\d|\((-|\/|root-obj) |#x|#b..)/.test(term);
}

/** Whether a value is high or low, if it has only those two levels. */
export function levelOf(term: string): boolean | undefined {
  if (term === "true" || term === "#b1") return true;
  return term === "false" || term === "#b0" ? false : undefined;
}

function showBits(term: string, radix: Radix): string {
  const width = (term.length - 2) * (term[1] === "x" ? 4 : 1);
  const value = BigInt(`0${term.slice(1)}`);
  if (width === 1) return value.toString();
  switch (radix) {
    case "unsigned":
      return value.toString();
    case "signed":
      return BigInt.asIntN(width, value).toString();
    case "hex":
      return `0x${value.toString(16).padStart(Math.ceil(width / 4), "0")}`;
    case "binary":
      return value.toString(2).padStart(width, "0");
  }
}

const DECIMAL_PLACES = 8;

function showFraction(numerator: bigint, denominator: bigint): string {
  const scaled = numerator * 10n ** BigInt(DECIMAL_PLACES);
  if (scaled % denominator !== 0n) return `${String(numerator)}/${String(denominator)}`;
  const digits = (scaled / denominator).toString().padStart(DECIMAL_PLACES + 1, "0");
  const whole = digits.slice(0, -DECIMAL_PLACES);
  const places = digits.slice(-DECIMAL_PLACES).replace(/0+$/, "");
  return places ? `${whole}.${places}` : whole;
}

function wholeNumber(sexp: Sexp | undefined): bigint | undefined {
  const digits = typeof sexp === "string" ? /^(\d+)(\.0+)?$/.exec(sexp)?.[1] : undefined;
  return digits === undefined ? undefined : BigInt(digits);
}

/** A literal Int or Real as people write it; undefined for any other term. */
export function showNumber(sexp: Sexp | undefined): string | undefined {
  if (!Array.isArray(sexp)) return wholeNumber(sexp)?.toString();
  const [head, first, second] = sexp;
  if (head === "-" && sexp.length === 2) {
    const magnitude = showNumber(first);
    return magnitude && !magnitude.startsWith("-") ? `-${magnitude}` : undefined;
  }
  if (head !== "/" || sexp.length !== 3) return undefined;
  const [numerator, denominator] = [wholeNumber(first), wholeNumber(second)];
  return numerator !== undefined && denominator ? showFraction(numerator, denominator) : undefined;
}

/** The nearest floating-point number, to draw with. NaN unless `term` is a rational or has bits. */
export function approximate(term: string): number {
  if (isBits(term)) return Number(`0${term.slice(1)}`);
  const [top = "", bottom = "1"] = showNumber(parse(term))?.split("/") ?? ["NaN"];
  // A nonlinear run soon has fractions whose parts alone are past the largest number.
  const excess = Math.max(0, bottom.length - 20);
  const scaled = (digits: string): number => Number(`${digits}e-${excess}`);
  return scaled(top) / scaled(bottom);
}

function showArray(sexp: Sexp, radix: Radix): string | undefined {
  const cells = new Map<string, string>();
  let rest: Sexp | undefined = sexp;
  for (; Array.isArray(rest) && rest[0] === "store"; rest = rest[1]) {
    const index = show(rest[2] ?? "", radix);
    if (!cells.has(index)) cells.set(index, show(rest[3] ?? "", radix));
  }
  if (!Array.isArray(rest) || !Array.isArray(rest[0]) || rest[0][1] !== "const") return undefined;
  const entries = [...cells].reverse().map(([index, value]) => `${index}: ${value}`);
  entries.push(`${cells.size > 0 ? "else" : "all"} ${show(rest[1] ?? "", radix)}`);
  return `[${entries.join(", ")}]`;
}

function show(sexp: Sexp, radix: Radix): string {
  if (typeof sexp === "string")
    return isBits(sexp) ? showBits(sexp, radix) : (showNumber(sexp) ?? unquote(sexp));
  return showNumber(sexp) ?? showArray(sexp, radix) ?? print(sexp);
}

export function showValue(term: string, radix: Radix): string {
  if (!term.startsWith("(")) return show(term, radix);
  return depthOf(term) > MOST_DEPTH ? term : show(parse(term), radix);
}

/** The SMT-LIB term for what somebody typed. What is not understood goes to the daemon as it is. */
export function toTerm(typed: string, sort: string): string {
  const text = typed.trim();
  const width = /^\(_ BitVec (\d+)\)$/.exec(sort)?.[1];
  if (width && /^(-?\d+|0x[\da-f]+|0b[01]+)$/i.test(text)) {
    const [value, size] = [BigInt(text), 2n ** BigInt(width)];
    if (value >= size || value < -size / 2n) throw new Error(`${text} needs over ${width} bits.`);
    return `(_ bv${String((value + size) % size)} ${width})`;
  }
  return sort === "Real" ? text.replace(/^(-?\d+)\s*\/\s*(\d+)$/, "(/ $1 $2)") : text;
}
