// Earlier runs, as the daemon keeps them.
import { History as HistoryIcon, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { request, requestJson, token } from "../api/connection";
import type { Job } from "../api/types";
import { useAnswer } from "../parts/answer";
import { Busy, Button, Empty, Note } from "../parts/controls";
import { count, moment } from "../parts/words";
import { currentRun, showRun } from "../state/current";
import { Run } from "../state/run";
import { attempt } from "../state/ui";

const [FIRST_JOBS, MOST_JOBS] = [30, 1000];

export function History(): JSX.Element {
  const [limit, setLimit] = useState(FIRST_JOBS);
  const [removed, setRemoved] = useState("");
  const { value, error } = useAnswer(
    (signal) =>
      requestJson<{ jobs: Job[]; next: string | null }>("v1/jobs", {
        options: { limit: String(limit) },
        signal,
      }),
    [limit, removed, token.value, currentRun.value?.job.value],
  );
  const remove = async ({ id }: Job): Promise<void> => {
    if (!confirm("Delete this run and its results from the server?")) return;
    await request(`v1/jobs/${id}`, { method: "DELETE" });
    if (currentRun.peek()?.job.peek()?.id === id) showRun(null);
    setRemoved(id);
  };

  if (error) return <Note kind="error">{error}</Note>;
  if (!value) return <Busy>Fetching the earlier runs…</Busy>;
  if (value.jobs.length === 0)
    return (
      <Empty icon={HistoryIcon} title="No runs yet">
        <p>Each run is kept here, with its model and its results.</p>
      </Empty>
    );
  return (
    <>
      <ul class="choices" aria-label="Earlier runs">
        {value.jobs.map((job) => (
          <li key={job.id}>
            <button type="button" onClick={() => showRun(new Run({ id: job.id }))}>
              <b>{job.name ?? "Unnamed"}</b>
              <span>
                {[
                  moment(job.created),
                  count(job.queries, "query", "queries"),
                  `engine ${String(job.options.engine)}`,
                  job.status,
                ].join(" · ")}
              </span>
            </button>
            <Button
              label="Delete this run"
              icon={Trash2}
              look="icon"
              onClick={() => attempt(remove(job))}
            />
          </li>
        ))}
      </ul>
      {value.next && limit < MOST_JOBS && (
        <Button label="Show older runs" onClick={() => setLimit(Math.min(MOST_JOBS, limit * 3))} />
      )}
    </>
  );
}
