// A lesson's text. Markdown becomes elements directly, so any HTML in it shows as text.
import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

function renderAll(tokens: Token[] = []): ComponentChildren {
  return tokens.map((token) => render(token as MarkedToken));
}

function render(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return <h3>{renderAll(token.tokens)}</h3>;
    case "paragraph":
      return <p>{renderAll(token.tokens)}</p>;
    case "blockquote":
      return (
        <details>
          <summary>Hint</summary>
          {renderAll(token.tokens)}
        </details>
      );
    case "list": {
      const items = token.items.map(({ tokens }) => <li>{renderAll(tokens)}</li>);
      return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
    }
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <b>{renderAll(token.tokens)}</b>;
    case "em":
      return <em>{renderAll(token.tokens)}</em>;
    case "link":
      if (!/^(https?:\/\/|#lesson=)/i.test(token.href)) return renderAll(token.tokens);
      return (
        <a
          href={token.href}
          target={token.href.startsWith("#") ? undefined : "_blank"}
          rel="noreferrer"
        >
          {renderAll(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? renderAll(token.tokens) : token.text;
    case "escape":
      return token.text;
    case "table":
      return <pre>{token.raw}</pre>;
    default:
      return token.raw;
  }
}

export function Markdown({ text }: { text: string }): JSX.Element {
  return <div class="prose">{useMemo(() => renderAll(Lexer.lex(text)), [text])}</div>;
}
