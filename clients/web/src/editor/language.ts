// Highlighting. The S-expression rules also suit VMT, and the numbered lines of Btor2 and AIGER.
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { COMMANDS, OPERATORS, SORTS } from "./vocabulary";

const WORDS = new Map<string, string>([
  ...COMMANDS.map(([name]) => [name, "keyword"] as const),
  ...SORTS.map((name) => [name, "typeName"] as const),
  ...OPERATORS.map((name) => [name, "operator"] as const),
  ["true", "number"],
  ["false", "number"],
]);

interface Nesting {
  depth: number;
}

function nest(stream: StringStream, state: Nesting, opening: RegExp, closing: RegExp): boolean {
  if (stream.eat(opening)) state.depth++;
  else if (stream.eat(closing)) state.depth = Math.max(0, state.depth - 1);
  else return false;
  return true;
}

function classify(word: string): string | null {
  if (word.startsWith(":")) return "attributeName";
  if (/^(-?\d|#[bx])/.test(word)) return "number";
  if (/['’]\|?$/.test(word)) return "labelName";
  return WORDS.get(word) ?? null;
}

export const moxiLanguage = StreamLanguage.define<Nesting>({
  startState: () => ({ depth: 0 }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (nest(stream, state, /\(/, /\)/)) return "bracket";
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (!stream.match(/^(\|[^|]*\|['’]?|[^\s();]+)/)) stream.next();
    return classify(stream.current());
  },
  indent: (state, _text, context) => state.depth * context.unit,
  languageData: {
    commentTokens: { line: ";" },
    // Not the quote: it is the prime.
    closeBrackets: { brackets: ["("] },
    wordChars: "-_.",
  },
});

export const jsonLanguage = StreamLanguage.define<Nesting>({
  startState: () => ({ depth: 0 }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (nest(stream, state, /[[{]/, /[\]}]/)) return "bracket";
    if (stream.match(/^"(\\.|[^"\\])*"?/))
      return stream.match(/^\s*:/, false) ? "attributeName" : "string";
    if (stream.match(/^[-+.\w]+/)) return "number";
    stream.next();
    return "bracket";
  },
  indent: (state, text, context) => (state.depth - Number(/^\s*[\]}]/.test(text))) * context.unit,
  languageData: { closeBrackets: { brackets: ["[", "{", '"'] } },
});
