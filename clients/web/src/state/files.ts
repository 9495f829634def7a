// Files in and out of the editor.
import { bodyOf, convert, readSource } from "../api/task";
import { description } from "./analysis";
import { draft, newDraft, openDraft, without } from "./drafts";
import { pane } from "./ui";

export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function withExtension(name: string, extension: string): string {
  return `${name.replace(/\.\w+$/, "")}.${extension}`;
}

export function saveDraft(): void {
  const { name, text } = draft.peek();
  download(name, new Blob([text]));
}

export async function openFile(file: File): Promise<void> {
  if (file.size > (description.peek()?.limits.task_bytes ?? Infinity))
    throw new Error(`${file.name} is larger than the server accepts.`);
  const source = await readSource(file);
  const name = source.binary ? withExtension(file.name, "moxi") : file.name;
  openDraft(newDraft({ ...source, name }));
  pane.value = "model";
}

/** Converting drops comments, so it makes a new draft, from which an unedited return is exact. */
export async function switchFormat(to: string): Promise<void> {
  const current = draft.peek();
  if (current.origin?.name.endsWith(`.${to}`)) {
    openDraft(current.origin);
    return;
  }
  const text = await convert(bodyOf(current), to);
  if (draft.peek() !== current) return;
  const options = without(current.options, ["format"]);
  const origin = { ...current, origin: undefined };
  openDraft(newDraft({ name: withExtension(current.name, to), text, options, origin }));
}
