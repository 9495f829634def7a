/** Past 2^53 a JSON number has lost its last digits, so they are not shown. */
export function figure(amount: number): string {
  if (Number.isSafeInteger(amount)) return amount.toLocaleString("en");
  return `about ${amount.toExponential(1).replace("e+", " × 10^")}`;
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${figure(amount)} ${amount === 1 ? one : many}`;
}

/** Such as "1.6M". */
export function roughly(amount: number): string {
  if (amount >= 1e15) return figure(amount);
  return amount.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 2 });
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export function moment(time: string | number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, Math.max(0, most - 1))}…` : text;
}

/** Joins the class names that are not false. */
export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
