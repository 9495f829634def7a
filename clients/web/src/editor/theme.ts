// The editor takes its colours from the page's variables, so one theme serves light and dark.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-command)", fontWeight: "600" },
  { tag: tags.attributeName, color: "var(--code-attribute)" },
  { tag: [tags.typeName, tags.string], color: "var(--code-sort)" },
  { tag: tags.operator, color: "var(--code-command)" },
  { tag: tags.number, color: "var(--code-value)" },
  { tag: tags.labelName, color: "var(--code-next)", fontWeight: "600" },
  { tag: [tags.comment, tags.bracket], color: "var(--muted)" },
]);

const chrome = EditorView.theme({
  "&": { height: "100%", fontSize: "0.84rem", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--text)" },
  // What wraps is indented, so that it does not look like a new command.
  ".cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.8rem" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: "var(--hover)" },
  "&.cm-focused .cm-matchingBracket": {
    background: "var(--accent-soft)",
    outline: "1px solid var(--accent)",
  },
  ".cm-selectionMatch, .cm-searchMatch, .cm-snippetField": { background: "var(--accent-soft)" },
  ".cm-lintRange-error": {
    background: "var(--bad-soft)",
    textDecoration: "underline wavy var(--bad)",
    textUnderlineOffset: "0.2em",
    textDecorationSkipInk: "none",
  },
  ".cm-tooltip, .cm-panels": {
    background: "var(--surface)",
    color: "var(--text)",
    borderColor: "var(--line)",
  },
  ".cm-tooltip": { borderRadius: "0.4rem", boxShadow: "var(--shadow)", overflow: "hidden" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2rem 0.6rem" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-completionDetail": { fontFamily: "var(--sans)", fontStyle: "normal", marginLeft: "1em" },
  ".cm-button, .cm-textfield": {
    background: "var(--surface)",
    color: "var(--text)",
    border: "1px solid var(--edge)",
    borderRadius: "0.3rem",
    fontSize: "90%",
  },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
});

export const theme = [chrome, syntaxHighlighting(colours)];
