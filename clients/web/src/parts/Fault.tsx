import type { JSX } from "preact";
import { Problem, messageOf } from "../api/connection";
import { goTo } from "../editor/editor";
import { Button, Note } from "./controls";

/** An error, with a way to its place in the model if it has one. */
export function Fault({ error }: { error: unknown }): JSX.Element {
  const place = error instanceof Problem ? error.place : undefined;
  return (
    <Note kind="error" action={place && <Button label="Show" onClick={() => goTo(place)} />}>
      {messageOf(error)}
    </Note>
  );
}
