// The small dialogs, and the table of all of them.
import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { needsToken, token } from "../api/connection";
import { LessonsDialog } from "../lessons/LessonsDialog";
import { useAnswer } from "../parts/answer";
import { Button, Dialog, Note, closeDialog } from "../parts/controls";
import { description } from "../state/analysis";
import { draft } from "../state/drafts";
import { shareLink } from "../state/share";
import { type DialogName, attempt } from "../state/ui";
import { BoundsDialog } from "./BoundsDialog";
import { OpenDialog } from "./OpenDialog";
import { OptionsDialog } from "./OptionsDialog";

function ShareDialog(): JSX.Element {
  const { value: link, error } = useAnswer(() => shareLink(draft.peek()), []);
  const [isCopied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.select(), [link]);
  const copy = async (text: string): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
  };
  return (
    <Dialog title="Share">
      <p>
        The link holds this model and its options, as they are now. It does not hold your token.
      </p>
      {error && <Note kind="error">{error}</Note>}
      {link && (
        <div class="toolbar">
          <input ref={field} class="wide" aria-label="Link" readOnly value={link} />
          {/* Over plain HTTP a page may not write to the clipboard. The link is selected. */}
          {isSecureContext && (
            <Button
              label={isCopied ? "Copied" : "Copy"}
              icon={isCopied ? Check : Copy}
              look="primary"
              onClick={() => attempt(copy(link))}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}

function TokenDialog(): JSX.Element {
  const [typed, setTyped] = useState(token.peek());
  const use = (value: string): void => {
    token.value = value;
    closeDialog();
  };
  return (
    <Dialog title="Token">
      {needsToken.value && token.value && <Note kind="error">The server refused this token.</Note>}
      <p>
        {needsToken.value ? "This server needs a token." : "A shared server may need a token."} Your
        teacher, or whoever runs it, can give you one. This browser keeps it until you forget it.
      </p>
      <form
        class="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          use(typed.trim());
        }}
      >
        <input
          class="wide"
          type="password"
          aria-label="Your token"
          autocomplete="off"
          autofocus
          pattern="\s*[!-~]*\s*"
          title="A token has no spaces or accents"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button class="button primary">Use it</button>
        {token.value && <Button label="Forget it" onClick={() => use("")} />}
      </form>
    </Dialog>
  );
}

const SYNTAX = [
  [":init (= x 0)", "How a run starts"],
  [":trans (= x' (+ x 1))", "One step; x' is the next x. What it leaves open can be anything"],
  [":inv (>= x 0)", "Imposed on every state, not checked"],
  [":reachable (big (> x 9))", "Names a condition"],
  [":query (q (big))", "Asks whether a run meets it"],
];

const KEYS = [
  ["Ctrl+Enter", "Run"],
  ["Ctrl+S, Ctrl+O", "Save, open"],
  ["Ctrl+Space", "Complete a word"],
  ["Ctrl+F, Ctrl+/", "Find, comment out"],
  ["← → Home End", "In a trace: go through the steps"],
  ["↑ ↓ Enter", "In a trace: pick a variable, unfold a subsystem"],
  ["Shift+← Shift+→", "In a trace: go to where that variable changes"],
];

function HelpDialog(): JSX.Element {
  const list = (rows: string[][]): JSX.Element => (
    <dl class="reference">
      {rows.map(([term, meaning]) => (
        <>
          <dt>
            <code>{term}</code>
          </dt>
          <dd>{meaning}</dd>
        </>
      ))}
    </dl>
  );
  return (
    <Dialog title="Help">
      <h3>MoXI in five lines</h3>
      {list(SYNTAX)}
      <h3>Keys (⌘ for Ctrl on a Mac)</h3>
      {list(KEYS)}
      <p class="muted small">
        moxid {description.value?.version} · <a href="v1/openapi.yaml">API</a> ·{" "}
        <a href="web/licences.txt">Licences</a>
      </p>
    </Dialog>
  );
}

export const DIALOGS: Record<DialogName, () => JSX.Element> = {
  open: OpenDialog,
  lessons: LessonsDialog,
  options: OptionsDialog,
  bounds: BoundsDialog,
  share: ShareDialog,
  token: TokenDialog,
  help: HelpDialog,
};
