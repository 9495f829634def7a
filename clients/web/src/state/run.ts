// One job, from its submission to its last event.
import { computed, signal } from "@preact/signals";
import { request, requestJson } from "../api/connection";
import { followJob } from "../api/events";
import { type Source, type Task, bodyOf, readSource, validate } from "../api/task";
import type { Explanation, Job, Progress, Result, Warning } from "../api/types";

const QUEUE_POLL_MS = 2000;

export class Run {
  readonly task = signal<Task | null>(null);
  readonly job = signal<Job | null>(null);
  readonly results = signal<ReadonlyMap<number, Result>>(new Map());
  /** By query, then by engine. */
  readonly progress = signal<ReadonlyMap<number, ReadonlyMap<string, Progress>>>(new Map());
  readonly warnings = signal<readonly Warning[]>([]);
  readonly explanations = signal<readonly Explanation[]>([]);
  readonly failure = signal<unknown>(null);
  readonly isOver = signal(false);
  readonly isCancelled = computed(
    () => this.isOver.value && !this.failure.value && this.job.value?.status !== "done",
  );
  /** The editor's text, if the task was made from that to grade it. */
  readonly answer?: string;
  /** Resolves when it is over, in whatever way. */
  readonly ended: Promise<void>;

  private readonly stop = new AbortController();
  private submitted: Promise<Job> | null = null;

  /** Checks a source as a job named `name`, or shows the job that has `id`. */
  constructor(what: { source: Source; name: string; answer?: string } | { id: string }) {
    this.answer = "id" in what ? undefined : what.answer;
    this.ended = ("id" in what ? this.recall(what.id) : this.submit(what.source, what.name))
      .then((job) => this.follow(job))
      .catch((error: unknown) => {
        if (!this.stop.signal.aborted) this.failure.value = error;
      })
      .finally(() => (this.isOver.value = true));
  }

  async cancel(): Promise<void> {
    if (this.isOver.peek()) return;
    const job = this.job.peek() ?? (await this.submitted?.catch(() => null));
    if (job) await request(`v1/jobs/${job.id}/cancel`, { method: "POST" });
    else this.leave();
  }

  /** Stops listening. The job goes on. */
  leave(): void {
    this.stop.abort();
  }

  private async submit({ text, options, binary }: Source, name: string): Promise<Job> {
    const task = await validate({ text, options, binary }, this.stop.signal);
    this.task.value = task;
    const call = { body: bodyOf(task), options: { ...options, ...(name && { name }) } };
    return (this.submitted = requestJson<Job>("v1/jobs", call));
  }

  private async recall(id: string): Promise<Job> {
    const { signal } = this.stop;
    const job = await requestJson<Job>(`v1/jobs/${id}`, { signal });
    const file = await (await request(`v1/jobs/${id}/task`, { signal })).blob();
    const options = Object.fromEntries(
      Object.entries(job.options).map(([name, value]) => [name, String(value)]),
    );
    this.task.value = await validate({ ...(await readSource(file)), options }, signal);
    return job;
  }

  private async follow(job: Job): Promise<void> {
    this.job.value = job;
    const poll = setInterval(() => void this.refreshPosition(job.id), QUEUE_POLL_MS);
    try {
      await followJob(job.id, (event, data) => this.take(event, data), this.stop.signal);
    } finally {
      clearInterval(poll);
    }
    const { status, error } = this.job.peek() ?? job;
    if (status === "failed") throw new Error(error ?? "The job failed.");
  }

  /** No event says that the queue has moved. */
  private async refreshPosition(id: string): Promise<void> {
    const before = this.job.peek();
    if (before?.status !== "queued") return;
    const job = await requestJson<Job>(`v1/jobs/${id}`).catch(() => null);
    if (job?.status === "queued" && this.job.peek() === before) this.job.value = job;
  }

  private take(event: string, data: unknown): void {
    if (event === "started" || event === "done") {
      this.job.value = data as Job;
    } else if (event === "progress") {
      const now = data as Progress;
      const all = new Map(this.progress.peek());
      const sameStage = [...(all.get(now.index) ?? [])].filter(
        ([, old]) => old.stage === now.stage,
      );
      this.progress.value = all.set(now.index, new Map(sameStage).set(now.engine, now));
    } else if (event === "result") {
      const result = data as Result;
      this.results.value = new Map(this.results.peek()).set(result.index, result);
    } else if (event === "warning") {
      this.warnings.value = [...this.warnings.peek(), data as Warning];
    } else if (event === "explain") {
      this.explanations.value = [...this.explanations.peek(), data as Explanation];
    }
  }
}
