// The parts of proto/openapi.yaml that the IDE reads.

export type Options = Readonly<Record<string, string>>;
/** SMT-LIB terms by name. */
export type Values = Readonly<Record<string, string>>;

export interface OptionInfo {
  name: string;
  type: string;
  summary: string;
  default?: string | number | boolean;
  minimum?: number;
  maximum?: number;
}

export interface Description {
  version: string;
  engines: { name: string; summary: string }[];
  formats: { name: string; summary: string }[];
  options: OptionInfo[];
  limits: { task_bytes: number };
}

/** Characters of one formula in a list, counted from 1 and without the end. */
export interface Span {
  formula: number;
  column: number;
  end_column: number;
}

export interface Place {
  line: number;
  column: number;
}

export interface Variable {
  name: string;
  sort: string;
}

export interface System extends Place {
  name: string;
  input: Variable[];
  output: Variable[];
  local: Variable[];
  subsystems: { name: string; system: string; arguments: string[] }[];
}

export interface Query extends Place {
  index: number;
  system: string;
  query: string;
  /** In place of goals, it may ask for a run that violates a formula, or for a deadlock. */
  ltl?: string;
  deadlock?: true;
  /** The query that lends those its assumptions and fairness. */
  given?: string;
  conditions: { name: string; attribute: string }[];
}

export interface Outline {
  format: string;
  systems: System[];
  queries: Query[];
}

export interface Subformula {
  formula: string;
  depth: number;
  /** At each step. */
  holds: boolean[];
}

export interface Trace {
  states: Values[];
  constants: Values;
  functions: string[];
  loop?: number | null;
  reached?: Record<string, number>;
  successor?: Values;
  subformulas?: Subformula[];
}

export interface Certificate {
  /** An exhaustive one has a number of states in place of an invariant. */
  kind?: "exhaustive";
  states?: number;
  invariant?: string;
  k?: number;
  simple_path?: boolean;
  rounds?: number;
}

export type Verdict = "reachable" | "unreachable" | "unknown";

/** A variable's interval, if it has one. */
export interface Band {
  name: string;
  low?: string;
  high?: string;
}

/** An attribute of an instance, or one of its conjuncts. */
export interface Part extends Partial<Place> {
  instance?: string;
  attribute?: string;
  formula?: string;
}

export interface Abstraction {
  verdict: Verdict;
  bounds: "proved" | "violated" | "assumed" | "undecided";
  counterexample?: "confirmed" | "spurious" | "undecided";
  assumes?: string;
  removed: Part[];
  variables: Band[];
  /** Of the abstract model: not a real run. */
  trace?: Trace;
  impossible?: Part & { step: number };
  violation?: { variable: string; kind: "interval" | "gradient"; step: number; trace: Trace };
}

export interface Result {
  index: number;
  query: string;
  ltl?: string;
  deadlock?: true;
  verdict: Verdict;
  engine?: string;
  seconds?: number;
  checked?: boolean;
  trace?: Trace;
  certificate?: Certificate;
  failed_induction?: Trace & { k: number };
  abstraction?: Abstraction;
  reason?: string;
  detail?: string;
  safe_depth?: number;
}

export interface Warning {
  index?: number;
  kind: string;
  message: string;
}

export interface Progress {
  index: number;
  engine: string;
  depth: number;
  states?: number;
  states_per_second?: number;
  stage?: string;
}

export interface Explanation {
  index: number;
  kind: string;
  message: string;
  depth?: number;
  k?: number;
  outcome?: string;
  frame?: number;
  cube?: string;
  lemma?: string;
}

export interface Job {
  id: string;
  status: "queued" | "running" | "done" | "cancelled" | "failed";
  name: string | null;
  options: Record<string, string | number | boolean>;
  queries: number;
  created: string;
  error: string | null;
  cached?: boolean;
  position?: number | null;
}

export interface State {
  values: Values;
  constants: Values;
  functions: string[];
  reached: string[];
  initial?: boolean;
}

export interface StepRequest {
  result: number;
  from?: Omit<State, "reached"> | null;
  choose?: Values;
  limit: number;
  graph?: boolean;
}

export interface StepReply {
  variables: (Variable & { role: "input" | "output" | "local" })[];
  states: State[];
  complete: boolean;
  edges?: [number, number][];
}

export interface LessonFolder {
  id: string;
  files: Record<string, string>;
}
