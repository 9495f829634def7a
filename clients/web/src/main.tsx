// Starts the IDE, and listens to what belongs to the whole page: keys, dropped files and links.
import { render } from "preact";
import { needsToken } from "./api/connection";
import { loadCatalogue, openLesson } from "./lessons/catalogue";
import { App } from "./shell/App";
import { analyseWhileTyping, describe } from "./state/analysis";
import { keepRunWithDraft, runDraft } from "./state/current";
import { draft, openDraft } from "./state/drafts";
import { openFile, saveDraft } from "./state/files";
import { sharedDraft } from "./state/share";
import { attempt, dialog } from "./state/ui";
import "./styles/index.css";

const SHORTCUTS = new Map([
  ["Enter", runDraft],
  ["s", saveDraft],
  ["o", () => (dialog.value = "open")],
]);

async function followLink(): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [model, id] = [fields.get("model"), fields.get("lesson")];
  // Otherwise a reload would open the link again, in place of the edits made since.
  history.replaceState(null, "", location.pathname + location.search);
  if (model !== null) openDraft(await sharedDraft(model));
  if (id === null) return;
  const lesson = (await loadCatalogue()).lessons.find((each) => each.id === id);
  if (!lesson) throw new Error(`This server has no lesson “${id}”.`);
  openLesson(lesson);
}

// These capture, so that the editor does not also act on them.
addEventListener(
  "keydown",
  (event) => {
    const action = (event.ctrlKey || event.metaKey) && !event.altKey && SHORTCUTS.get(event.key);
    if (!action || dialog.peek()) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  },
  true,
);
addEventListener(
  "drop",
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    dialog.value = null;
    attempt(openFile(file));
  },
  true,
);
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("hashchange", () => attempt(followLink()));

needsToken.subscribe((isNeeded) => {
  if (isNeeded) dialog.value = "token";
});
draft.subscribe(({ name }) => (document.title = `${name} · moxid`));

render(<App />, document.body);
keepRunWithDraft();
analyseWhileTyping();
attempt(describe());
attempt(loadCatalogue());
attempt(followLink());
