// The page: a header, and the lesson, the editor and the views side by side.
import { computed } from "@preact/signals";
import {
  ALargeSmall,
  CircleHelp,
  Code,
  Download,
  FolderOpen,
  GraduationCap,
  KeyRound,
  Link,
  ListChecks,
  Moon,
  Sun,
  X,
} from "lucide-preact";
import type { JSX } from "preact";
import { isOffline, needsToken } from "../api/connection";
import { catalogue } from "../lessons/catalogue";
import { LessonPane } from "../lessons/LessonPane";
import { Button, Note } from "../parts/controls";
import { classes } from "../parts/words";
import { draft, draftId, isAtRisk } from "../state/drafts";
import { saveDraft } from "../state/files";
import {
  type DialogName,
  type ViewName,
  dialog,
  editorShare,
  isDark,
  isLarge,
  notice,
  pane,
  view,
} from "../state/ui";
import { VIEWS } from "../views/table";
import { DIALOGS } from "./dialogs";
import { FileName, ModelPane } from "./ModelPane";

const lesson = computed(() => catalogue.value?.lessons.find(({ id }) => id === draft.value.lesson));
const [LEAST_SHARE, MOST_SHARE] = [20, 80];

function opener(name: DialogName): () => void {
  return () => (dialog.value = name);
}

function Header(): JSX.Element {
  return (
    <header>
      <h1>
        <img src="web/icon.svg" alt="" /> <span>moxid</span>
      </h1>
      <FileName />
      <Button label="Lessons" icon={GraduationCap} look="shrinks" onClick={opener("lessons")} />
      <Button label="Open" icon={FolderOpen} look="shrinks" onClick={opener("open")} />
      <Button label="Save" icon={Download} look="shrinks" onClick={saveDraft} />
      <Button label="Share" icon={Link} look="shrinks" onClick={opener("share")} />
      <span class="cluster end">
        <Button
          label="Large text"
          icon={ALargeSmall}
          look="icon"
          pressed={isLarge.value}
          onClick={() => (isLarge.value = !isLarge.value)}
        />
        <Button
          label={isDark.value ? "Light theme" : "Dark theme"}
          icon={isDark.value ? Sun : Moon}
          look="icon"
          onClick={() => (isDark.value = !isDark.value)}
        />
        <Button label="Token" icon={KeyRound} look="icon" onClick={opener("token")} />
        <Button label="Help" icon={CircleHelp} look="icon" onClick={opener("help")} />
      </span>
    </header>
  );
}

function Banners(): JSX.Element {
  return (
    <div class="banners">
      {isOffline.value && (
        <Note kind="warning">
          <b>The connection to the server is lost.</b> You can go on editing; the rest resumes when
          it is back.
        </Note>
      )}
      {needsToken.value && (
        <Note kind="warning" action={<Button label="Enter a token" onClick={opener("token")} />}>
          This server checks nothing without a valid token.
        </Note>
      )}
      {isAtRisk.value && (
        <Note kind="warning" action={<Button label="Save a file" onClick={saveDraft} />}>
          The browser has no room to keep this model. Save it before you leave.
        </Note>
      )}
      {notice.value && (
        <Note
          kind="error"
          action={
            <Button label="Dismiss" icon={X} look="icon" onClick={() => (notice.value = null)} />
          }
        >
          {notice.value}
        </Note>
      )}
    </div>
  );
}

function Splitter(): JSX.Element {
  const set = (share: number): void => {
    editorShare.value = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, share));
  };
  return (
    <div
      class="splitter"
      role="separator"
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuenow={Math.round(editorShare.value)}
      tabindex={0}
      onKeyDown={({ key }) =>
        set(editorShare.value + (key === "ArrowRight" ? 4 : key === "ArrowLeft" ? -4 : 0))
      }
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const left = currentTarget.previousElementSibling?.getBoundingClientRect().left ?? 0;
        if (currentTarget.hasPointerCapture(pointerId))
          set((100 * (clientX - left)) / (innerWidth - left));
      }}
    />
  );
}

function ViewsPane(): JSX.Element {
  const names = Object.keys(VIEWS) as ViewName[];
  const Content = VIEWS[view.value].content;
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const by = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    view.value = names.at((names.indexOf(view.value) + by) % names.length) ?? view.value;
    if (by !== 0) document.getElementById(`tab-${view.value}`)?.focus();
  };
  return (
    <section class="pane views" aria-label="Views">
      <div class="bar" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
        {names.map((name) => {
          const { icon: Icon, title } = VIEWS[name];
          return (
            <button
              type="button"
              role="tab"
              id={`tab-${name}`}
              aria-selected={name === view.value}
              tabindex={name === view.value ? 0 : -1}
              onClick={() => (view.value = name)}
            >
              <Icon aria-hidden /> {title}
            </button>
          );
        })}
      </div>
      <div
        key={view.value}
        class="scroll stack"
        role="tabpanel"
        aria-labelledby={`tab-${view.value}`}
        tabindex={0}
      >
        <Content />
      </div>
    </section>
  );
}

const PANES = [
  ["lesson", "Lesson", GraduationCap],
  ["model", "Model", Code],
  ["views", "Results", ListChecks],
] as const;

function Workspace(): JSX.Element {
  const shown = pane.value === "lesson" && !lesson.value ? "model" : pane.value;
  return (
    <>
      <main
        class={classes(`shows-${shown}`, lesson.value && "has-lesson")}
        style={{ "--share": editorShare.value }}
      >
        {lesson.value && <LessonPane key={draftId.value} lesson={lesson.value} />}
        <ModelPane key="model" />
        <Splitter />
        <ViewsPane />
      </main>
      <nav class="panes" aria-label="Panes">
        {PANES.slice(lesson.value ? 0 : 1).map(([name, label, icon]) => (
          <Button
            label={label}
            icon={icon}
            look="quiet"
            pressed={name === shown}
            onClick={() => (pane.value = name)}
          />
        ))}
      </nav>
    </>
  );
}

export function App(): JSX.Element {
  const Open = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <Header />
      <Banners />
      <Workspace />
      {Open && <Open />}
    </>
  );
}
