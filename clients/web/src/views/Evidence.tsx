// What stands behind one verdict: a trace, a proof, or the induction step that failed.
import { Download, Footprints } from "lucide-preact";
import type { JSX } from "preact";
import { request } from "../api/connection";
import type { Task } from "../api/task";
import type { Abstraction, Job, Options, Query, Result, Trace } from "../api/types";
import { Button, Note } from "../parts/controls";
import { count, duration } from "../parts/words";
import { download, withExtension } from "../state/files";
import { pathOf, simulate } from "../state/simulation";
import { attempt } from "../state/ui";
import type { Flaw } from "../trace/Plot";
import { TraceView } from "../trace/TraceView";
import { Outcome } from "./Abstraction";
import { Proof } from "./Proof";

interface EvidenceProps {
  task: Task;
  job: Job;
  query: Query;
  result: Result;
}

interface Document {
  label: string;
  route: string;
  extension: string;
  options?: Options;
  isOffered: (result: Result, format: string) => boolean;
}

/** A design's witness names one of its own properties. */
function hasOwnTrace({ trace, ltl, deadlock }: Result): boolean {
  return !!trace && !ltl && !deadlock;
}

const DOCUMENTS: Document[] = [
  {
    label: "Witness",
    route: "witness",
    extension: "witness",
    isOffered: ({ verdict }) => verdict !== "unknown",
  },
  {
    label: "Btor2 witness",
    route: "witness",
    extension: "wit",
    options: { to: "btor2" },
    isOffered: (result, format) => hasOwnTrace(result) && format === "btor2",
  },
  {
    label: "AIGER witness",
    route: "witness",
    extension: "aiw",
    options: { to: "aiger" },
    isOffered: (result, format) => hasOwnTrace(result) && format === "aiger",
  },
  { label: "VCD", route: "vcd", extension: "vcd", isOffered: ({ trace }) => !!trace },
  {
    label: "Certificate",
    route: "certificate",
    extension: "smt2",
    isOffered: ({ certificate }) => !!certificate?.invariant,
  },
];

async function save({ job, result }: EvidenceProps, document: Document): Promise<void> {
  const options = { ...document.options, result: String(result.index) };
  const response = await request(`v1/jobs/${job.id}/${document.route}`, { options });
  const name = withExtension(job.name ?? "model", `${result.query}.${document.extension}`);
  download(name, await response.blob());
}

function Steps(
  props: EvidenceProps & { trace: Trace; isHypothetical?: boolean; flaw?: Flaw },
): JSX.Element {
  const { task, result, trace, isHypothetical, flaw } = props;
  const start = (step: number): void =>
    simulate({ task, index: result.index, path: pathOf(trace, step), isHypothetical });
  return (
    <TraceView
      trace={trace}
      bands={result.abstraction?.variables}
      flaw={flaw}
      actions={(step) => (
        <Button label="Simulate from here" icon={Footprints} onClick={() => start(step)} />
      )}
    />
  );
}

function provenance({ result, job }: EvidenceProps): string {
  const { engine, seconds = 0, checked, trace, certificate } = result;
  if (!engine || !checked) return "";
  const second = certificate?.kind === "exhaustive" ? "pass over the states" : "solver run";
  const check = trace ? "replayed on the model" : `checked by a second ${second}`;
  return `Found by ${engine} in ${duration(seconds)}${job.cached ? ", earlier," : ""} and ${check}.`;
}

/** The runs that say why an abstraction gave no answer, or a doubtful one. */
function Doubts(props: EvidenceProps & { abstraction: Abstraction }): JSX.Element {
  const { violation, trace, impossible, variables } = props.abstraction;
  const breach = violation?.kind === "interval" ? "leaves its band" : "moves too far";
  return (
    <>
      {violation && (
        <section class="card stack" aria-labelledby="violation">
          <h2 id="violation">A real run that breaks the bounds</h2>
          <Steps
            {...props}
            trace={violation.trace}
            flaw={{ ...violation, text: `${breach} at step ${violation.step}` }}
          />
        </section>
      )}
      {trace && !props.result.trace && (
        <section class="card stack hypothetical" aria-labelledby="abstract-run">
          <h2 id="abstract-run">The simpler model’s run: not a real one</h2>
          <TraceView
            trace={trace}
            bands={variables}
            flaw={
              impossible && { step: impossible.step, text: `step ${impossible.step} is impossible` }
            }
          />
        </section>
      )}
    </>
  );
}

export function Evidence(props: EvidenceProps): JSX.Element {
  const { abstraction } = props.result;
  return (
    <>
      {abstraction && <Outcome abstraction={abstraction} />}
      <Grounds {...props} />
      {abstraction && <Doubts {...props} abstraction={abstraction} />}
    </>
  );
}

function Grounds(props: EvidenceProps): JSX.Element | null {
  const { task, query, result } = props;
  const { trace, certificate, failed_induction: induction } = result;
  if (!trace && !certificate && !induction) return null;
  const title = trace ? "Trace" : certificate ? "Proof" : "Failed induction";
  return (
    <section class="card stack" aria-labelledby="evidence">
      <div class="toolbar">
        <h2 id="evidence">
          {title} for <code>{query.ltl ?? query.query}</code>
        </h2>
        <span class="cluster end">
          {DOCUMENTS.filter((each) => each.isOffered(result, task.outline.format)).map((each) => (
            <Button
              label={each.label}
              icon={Download}
              look="quiet"
              onClick={() => attempt(save(props, each))}
            />
          ))}
        </span>
      </div>
      {trace && <Steps {...props} trace={trace} />}
      {certificate && <Proof certificate={certificate} query={query} />}
      {induction && (
        <>
          <Note kind="warning">
            <b>This is not a real run.</b> It gets to the goal in {count(induction.k, "step")}, but
            from a state that may itself be unreachable. A proof needs an invariant that rules that
            state out.
          </Note>
          <div class="hypothetical">
            <Steps {...props} trace={induction} isHypothetical />
          </div>
        </>
      )}
      {!induction && <p class="muted small">{provenance(props)}</p>}
    </section>
  );
}
