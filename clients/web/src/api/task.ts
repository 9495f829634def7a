// What the daemon can say about a task without making a job of it.
import { request, requestJson } from "./connection";
import type { Options, Outline, Query, StepReply, StepRequest } from "./types";

export interface Source {
  text: string;
  options: Options;
  /** The binary file that `text` was made from, in base64. Its witnesses fit only the original. */
  binary?: string;
}

/** A source that the daemon has read. */
export interface Task extends Source {
  outline: Outline;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function bodyOf(source: Source): BodyInit {
  return source.binary ? fromBase64(source.binary) : source.text;
}

export async function validate(source: Source, signal?: AbortSignal): Promise<Task> {
  const call = { body: bodyOf(source), options: source.options, signal };
  return { ...source, outline: await requestJson<Outline>("v1/validate", call) };
}

export async function convert(body: BodyInit, to: string): Promise<string> {
  return (await request("v1/convert", { body, options: { to } })).text();
}

/** The text to edit for a file's bytes. Binary AIGER is shown as MoXI. */
export async function readSource(file: Blob): Promise<Omit<Source, "options">> {
  if ((await file.slice(0, 4).text()) !== "aig ") return { text: await file.text() };
  const binary = toBase64(new Uint8Array(await file.arrayBuffer()));
  return { text: await convert(file, "moxi"), binary };
}

export function step(task: Task, fields: StepRequest, signal: AbortSignal): Promise<StepReply> {
  const body = JSON.stringify({ task: task.text, ...fields });
  return requestJson<StepReply>("v1/step", { body, options: task.options, signal });
}

/** The names of a query's conditions of one kind, such as "reachable". */
export function conditionsOf(query: Query, attribute: string): string[] {
  return query.conditions.filter((each) => each.attribute === attribute).map((each) => each.name);
}
