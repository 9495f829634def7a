import {
  Circle,
  CircleAlert,
  Info,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
  X,
} from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/ui";
import { classes } from "./words";

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: LucideIcon;
  /** "icon" hides the label from sight, and "shrinks" does so on a narrow screen. */
  look?: "primary" | "quiet" | "icon" | "shrinks";
  title?: string;
  disabled?: boolean;
  pressed?: boolean;
}

export function Button({ label, icon: Icon, look, ...rest }: ButtonProps): JSX.Element {
  // A disabled button would drop the keyboard's focus just as the last step is reached.
  return (
    <button
      type="button"
      class={classes("button", look)}
      title={rest.title ?? (look === "icon" ? label : undefined)}
      aria-disabled={rest.disabled}
      aria-pressed={rest.pressed}
      onClick={rest.disabled ? undefined : rest.onClick}
    >
      {Icon && <Icon aria-hidden />}
      <span>{label}</span>
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
}

export function Segments<T>({ label, value, choices, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map(([each, text]) => (
        <button type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function Select<T>(props: ChoiceProps<T> & { title?: string }): JSX.Element {
  const { label, value, choices, onChange, title } = props;
  return (
    <label class="field" title={title}>
      <span>{label}</span>
      <select
        value={choices.findIndex(([each]) => each === value)}
        onChange={({ currentTarget }) => {
          const choice = choices[currentTarget.selectedIndex];
          if (choice) onChange(choice[0]);
        }}
      >
        {choices.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </label>
  );
}

const NOTE_ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Note(props: {
  kind: keyof typeof NOTE_ICONS;
  children: ComponentChildren;
  action?: ComponentChildren;
}): JSX.Element {
  const Icon = NOTE_ICONS[props.kind];
  return (
    <div class={`note ${props.kind}`} role={props.kind === "error" ? "alert" : "status"}>
      <Icon aria-hidden />
      <p>{props.children}</p>
      {props.action}
    </div>
  );
}

export function Spinner(): JSX.Element {
  return <LoaderCircle class="spinner" aria-hidden />;
}

export function Busy({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="busy" role="status">
      <Spinner /> {children}
    </p>
  );
}

export function Empty(props: {
  icon?: LucideIcon;
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  const Icon = props.icon ?? Circle;
  return (
    <div class="empty">
      <Icon aria-hidden />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function closeDialog(): void {
  dialog.value = null;
}

export function Dialog(props: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const modal = element.current;
    modal?.showModal();
    // Closing gives the focus back to what opened it.
    return () => modal?.close();
  }, []);
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onCancel={closeDialog}
      onMouseDown={({ target }) => {
        if (target === element.current) closeDialog();
      }}
    >
      <div class="dialog-head">
        <h2 id="dialog-title">{props.title}</h2>
        <Button label="Close" icon={X} look="icon" onClick={closeDialog} />
      </div>
      <div class="dialog-body">{props.children}</div>
    </dialog>
  );
}
