// CodeMirror, kept in step with the draft and with the daemon's opinion of it.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Problem } from "../api/connection";
import type { Place } from "../api/types";
import { fault } from "../state/analysis";
import { draft, setText } from "../state/drafts";
import { pane } from "../state/ui";
import { completeMoxi } from "./completion";
import { jsonLanguage, moxiLanguage } from "./language";
import { theme } from "./theme";

const MOXI = [moxiLanguage, moxiLanguage.data.of({ autocomplete: completeMoxi })];
const language = new Compartment();

let editor: EditorView | null = null;
/** What the editor holds, to tell its own changes to the draft from others'. */
let shown = { id: "", text: "" };

function languageOf(text: string): Extension {
  return /^\s*[[{]/.test(text) ? jsonLanguage : MOXI;
}

function stateFor(text: string): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      language.of(languageOf(text)),
      theme,
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      // Tab is not for indenting, so that it can leave the editor.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Model", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        shown.text = state.doc.toString();
        setText(shown.text);
      }),
    ],
  });
}

/** The daemon counts characters, and the editor UTF-16 units. */
function offsetOf(doc: Text, { line, column }: Place): number {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  let at = 0;
  for (let count = 1; count < column && at < text.length; count++)
    at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return from + at;
}

function diagnose(doc: Text, problem: Problem | null): Diagnostic[] {
  if (!problem?.place) return [];
  const from = offsetOf(doc, problem.place);
  const rest = doc.sliceString(from, Math.min(doc.lineAt(from).to, from + 200));
  const length = /^(\([^()]*\)|\(?(\|[^|]*\||"[^"]*"|[^\s()]+)|.)/.exec(rest)?.[0].length ?? 0;
  return [{ from, to: from + length, severity: "error", message: problem.message }];
}

/** In a shadow root CodeMirror uses constructed style sheets, which the page's policy allows. */
export function mountEditor(host: HTMLElement): void {
  const root = host.attachShadow({ mode: "open" });
  const view = (editor = new EditorView({ root, parent: root }));
  draft.subscribe(({ id, text }) => {
    if (id === shown.id && text === shown.text) return;
    if (id !== shown.id) view.scrollDOM.scrollTo(0, 0);
    shown = { id, text };
    view.setState(stateFor(text));
  });
  fault.subscribe((problem) => {
    view.dispatch(setDiagnostics(view.state, diagnose(view.state.doc, problem)));
  });
  // Pasting can change the format. The update that reports it may not start another.
  draft.subscribe(({ text }) => {
    queueMicrotask(() => {
      if (language.get(view.state) !== languageOf(text))
        view.dispatch({ effects: language.reconfigure(languageOf(text)) });
    });
  });
}

/** Replaces the text as an edit, which can be undone. */
export function replaceText(insert: string): void {
  editor?.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
}

export function goTo(place: Place): void {
  pane.value = "model";
  // On a narrow screen the editor is hidden until the next frame.
  requestAnimationFrame(() => {
    if (!editor) return;
    const anchor = offsetOf(editor.state.doc, place);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    editor.dispatch({ selection: { anchor }, effects });
    editor.focus();
  });
}
