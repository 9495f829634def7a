import { FilePlus2, Trash2, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Dialog, closeDialog } from "../parts/controls";
import { moment } from "../parts/words";
import { description } from "../state/analysis";
import { type Draft, draftId, forgetDraft, keptDrafts, newDraft, openDraft } from "../state/drafts";
import { openFile } from "../state/files";
import { attempt, pane } from "../state/ui";

const SKELETON = `(define-system main
  :output ((x Int))
  :init (= x 0)
  :trans (= x' (+ x 1)))

(check-system main
  :reachable (is_three (= x 3))
  :query (three (is_three)))
`;

function open(draft: Draft): void {
  closeDialog();
  openDraft(draft);
  pane.value = draft.lesson ? "lesson" : "model";
}

/** The start of a model's first comment, up to the end of a sentence. */
function summaryOf(text: string): string {
  // AIGER has its comments at the end, after a line "c".
  const lines = /(^;.*\n)+|(?<=^c\n)[^]*/m.exec(text)?.[0] ?? "";
  const comment = lines.replace(/(^|\n);?\s*/g, " ");
  return /.{25,}?\.(?=\s)/.exec(comment)?.[0] ?? comment;
}

export function OpenDialog(): JSX.Element {
  const [drafts, setDrafts] = useState(keptDrafts);
  const picker = useRef<HTMLInputElement>(null);
  const formats = description.value?.formats.map(({ name }) => name) ?? [];
  const forget = ({ id, name }: Draft): void => {
    if (confirm(`Delete ${name} from this browser?`)) forgetDraft(id);
    setDrafts(keptDrafts());
  };
  return (
    <Dialog title="Open a model">
      <div class="toolbar">
        <Button
          label="Choose a file…"
          icon={Upload}
          look="primary"
          onClick={() => picker.current?.click()}
        />
        <Button
          label="New model"
          icon={FilePlus2}
          onClick={() => open(newDraft({ name: "model.moxi", text: SKELETON }))}
        />
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          closeDialog();
          if (file) attempt(openFile(file));
        }}
      />
      <p class="muted small">
        You can also drop a file on the page. Formats: {formats.join(", ")}.
      </p>
      {drafts.length > 0 && <h3>Your models, kept in this browser</h3>}
      <ul class="choices">
        {drafts.map((each) => (
          <li key={each.id}>
            <button
              type="button"
              onClick={each.id === draftId.value ? closeDialog : () => open(each)}
            >
              <b>{each.name}</b>
              <span>
                {each.id === draftId.value ? "In the editor" : `Edited ${moment(each.edited ?? 0)}`}
              </span>
            </button>
            {each.id !== draftId.value && (
              <Button
                label={`Delete ${each.name}`}
                icon={Trash2}
                look="icon"
                onClick={() => forget(each)}
              />
            )}
          </li>
        ))}
      </ul>
      <h3>Examples</h3>
      <ul class="choices">
        {EXAMPLES.map((example) => (
          <li>
            <button type="button" onClick={() => open(newDraft(example))}>
              <b>{example.name}</b>
              <span>{summaryOf(example.text)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
