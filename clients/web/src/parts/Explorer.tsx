// The frame of a view that looks at the model in the editor, rather than at a run.
import { CircleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Task } from "../api/task";
import type { Query } from "../api/types";
import { fault, task } from "../state/analysis";
import { exploredQuery, wantedQuery } from "../state/simulation";
import { Busy, Empty, Note, Select } from "./controls";

export interface Subject {
  task: Task;
  query: Query;
}

export function Explorer({ view: View }: { view: (props: Subject) => JSX.Element }): JSX.Element {
  if (task.value && exploredQuery.value)
    return (
      <>
        {fault.value && (
          <Note kind="warning">The model has an error. This is the last version without one.</Note>
        )}
        <View task={task.value} query={exploredQuery.value} />
      </>
    );
  if (!fault.value) return <Busy>Reading the model…</Busy>;
  return (
    <Empty icon={CircleAlert} title="The model has an error">
      <p>Mend it in the editor, and this view will follow.</p>
    </Empty>
  );
}

export function QueryPicker(props: Subject & { onChange?: () => void }): JSX.Element {
  return (
    <Select
      label="Query"
      title="Its assumptions apply, and its conditions are marked"
      value={props.query.index}
      choices={props.task.outline.queries.map(({ index, query }) => [index, query] as const)}
      onChange={(index) => {
        wantedQuery.value = index;
        props.onChange?.();
      }}
    />
  );
}
