// A job's event stream. It is read with fetch, since EventSource cannot send a token.
import { createParser } from "eventsource-parser";
import { pause, request } from "./connection";

const RESUME_MS = 300;

/** Delivers each event once, in order, until `done`. A broken stream resumes where it stopped. */
export async function followJob(
  id: string,
  deliver: (event: string, data: unknown) => void,
  signal: AbortSignal,
): Promise<void> {
  const seen = { id: "", isDone: false };
  for (;;) {
    const parser = createParser({
      onEvent({ id: eventId, event = "", data }) {
        seen.id = eventId ?? seen.id;
        seen.isDone ||= event === "done";
        deliver(event, JSON.parse(data));
      },
    });
    const { body } = await request(`v1/jobs/${id}/events`, {
      headers: seen.id ? { "Last-Event-ID": seen.id } : {},
      signal,
    });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const chunk = await reader?.read().catch(() => undefined);
      if (!chunk || chunk.done) break;
      parser.feed(chunk.value);
    }
    if (seen.isDone) return;
    await pause(RESUME_MS);
  }
}
