// The rows of a trace: its variables, under the subsystems that own them, and its subformulas.
import type { Subformula, Trace, Values } from "../api/types";

export interface Row {
  /** The variable's full name, or the subsystem's with its final dot. */
  name: string;
  label: string;
  depth: number;
  group?: { size: number; isOpen: boolean };
}

interface Folder {
  variables: string[];
  folders: Map<string, Folder>;
  size: number;
}

const MOST_LEVELS = 16;

function newFolder(): Folder {
  return { variables: [], folders: new Map(), size: 0 };
}

/** Whether one of the filter's words is in the name. Every name matches no words. */
export function matches(name: string, filter: string): boolean {
  const words = filter.trim().toLowerCase().split(/\s+/);
  return words.some((word) => name.toLowerCase().includes(word));
}

/** Subsystems start folded, unless nothing else would show; `toggled` are the other way round. */
export function rowsOf(names: string[], filter: string, toggled: ReadonlySet<string>): Row[] {
  if (filter.trim())
    return names
      .filter((name) => matches(name, filter))
      .map((name) => ({ name, label: name, depth: 0 }));

  const root = newFolder();
  for (const name of names) {
    let folder = root;
    for (const part of name.split(".").slice(0, -1).slice(0, MOST_LEVELS)) {
      const inner = folder.folders.get(part) ?? newFolder();
      folder.folders.set(part, inner);
      folder = inner;
      folder.size++;
    }
    folder.variables.push(name);
  }

  const rows: Row[] = [];
  const add = (folder: Folder, prefix: string, depth: number): void => {
    for (const name of folder.variables)
      rows.push({ name, label: name.slice(prefix.length), depth });
    const startsOpen = rows.length === depth && folder.folders.size === 1;
    for (const [label, inner] of folder.folders) {
      const name = `${prefix}${label}.`;
      const isOpen = startsOpen !== toggled.has(name);
      rows.push({ name, label, depth, group: { size: inner.size, isOpen } });
      if (isOpen) add(inner, name, depth + 1);
    }
  };
  add(root, "", 0);
  return rows;
}

const FORMULA_GROUP = "The formula";

/** Numbered, since an atom may have a variable's name. */
function nameOf({ formula }: Subformula, index: number): string {
  return `${index + 1}. ${formula}`;
}

/** The states, with the truth of each subformula as if it were a variable. */
export function withTruths({ states, subformulas }: Trace): Values[] {
  if (!subformulas) return states;
  return states.map((state, step) => ({
    ...state,
    ...Object.fromEntries(
      subformulas.map((each, index) => [nameOf(each, index), String(each.holds[step])]),
    ),
  }));
}

export function formulaRowsOf(
  { subformulas = [] }: Trace,
  filter: string,
  toggled: ReadonlySet<string>,
): Row[] {
  const rows = subformulas
    .map((each, index) => ({
      name: nameOf(each, index),
      label: each.formula,
      depth: Math.min(each.depth + 1, MOST_LEVELS),
    }))
    .filter(({ label }) => matches(label, filter));
  if (rows.length === 0) return [];
  const group = { size: rows.length, isOpen: !toggled.has(FORMULA_GROUP) };
  return [
    { name: FORMULA_GROUP, label: FORMULA_GROUP, depth: 0, group },
    ...(group.isOpen ? rows : []),
  ];
}
