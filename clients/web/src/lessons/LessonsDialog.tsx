import { Check } from "lucide-preact";
import type { JSX } from "preact";
import { useAnswer } from "../parts/answer";
import { Busy, Dialog, Note, closeDialog } from "../parts/controls";
import { catalogue, loadCatalogue, openLesson, passed } from "./catalogue";

export function LessonsDialog(): JSX.Element {
  // A teacher may have added one since the page was loaded.
  const { error } = useAnswer(loadCatalogue, []);
  const { lessons, faults } = catalogue.value ?? {};
  return (
    <Dialog title="Lessons">
      <p class="muted">Each has a short text and a model to mend. Your work on each is kept.</p>
      {error && <Note kind="error">{error}</Note>}
      {!lessons && !error && <Busy>Fetching the lessons…</Busy>}
      <ol class="choices numbered">
        {lessons?.map((lesson) => (
          <li>
            <button
              type="button"
              onClick={() => {
                closeDialog();
                openLesson(lesson);
              }}
            >
              <b>{lesson.title}</b>
            </button>
            {passed.value.includes(lesson.id) && (
              <span class="badge unreachable">
                <Check aria-hidden /> Solved
              </span>
            )}
          </li>
        ))}
      </ol>
      {faults?.map((fault) => (
        <Note kind="warning">{fault}</Note>
      ))}
    </Dialog>
  );
}
