// Share links. The model and its options are compressed into the fragment, which no server sees.
import { fromBase64, toBase64 } from "../api/task";
import { type Draft, newDraft } from "./drafts";

/** Browsers refuse addresses of about 2 MB. */
const MOST_LINK_CHARACTERS = 1_000_000;
const MOST_MODEL_BYTES = 16 << 20;

function linkTo(fields: Record<string, string>): string {
  return `${location.href.replace(/#.*/, "")}#${new URLSearchParams(fields).toString()}`;
}

export async function shareLink({ name, text, options, lesson }: Draft): Promise<string> {
  const json = new Blob([JSON.stringify({ name, text, options, lesson })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  if (json.size > MOST_MODEL_BYTES || base64.length > MOST_LINK_CHARACTERS)
    throw new Error("This model is too large for a link. Save it, and send the file.");
  return linkTo({ model: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") });
}

function unpack(code: string): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > MOST_MODEL_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  const packed = new Blob([fromBase64(code.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(json).json();
}

export async function sharedDraft(code: string): Promise<Draft> {
  try {
    const { name, text, options, lesson } = (await unpack(code)) as Record<string, unknown>;
    if (typeof name !== "string" || typeof text !== "string") throw new TypeError();
    const pairs = Object.entries(options as object).map(([key, value]) => [key, String(value)]);
    return newDraft({
      name,
      text,
      options: Object.fromEntries(pairs) as Draft["options"],
      lesson: typeof lesson === "string" ? lesson : undefined,
    });
  } catch {
    throw new Error("This link is damaged. It may have been cut short when it was copied.");
  }
}
