/* What moxid-engine and its callers agree on.
 *
 *     moxid-engine COMMAND [--OPTION=VALUE]... [--lifeline=FD] [--evidence=FD] < TASK
 *
 * It writes one JSON object per line, whose "event" says what the line is:
 *
 *   describe   description {version, solvers: {NAME: VERSION}, engines: [{name, summary, proves}],
 *                           formats: [{name, summary}], limits: {NAME: NUMBER}}
 *   validate   outline {format, systems: [{name, line, column, ...}],
 *                       queries: [{index, system, query, line, column}]}
 *   check      queries {queries: [{index, system, query}]}, then any number of
 *              progress {index, query, engine, depth, safe_depth},
 *              explain {index, query, engine, kind, message, ...}, only with --explain, and
 *              warning {index, query, kind, message}, and for each query, in any order, one
 *              result {index, system, query, verdict, ...}
 *   convert    document {media_type, text or base64}, in the format --to=moxi|json|btor2|aig|aag
 *   render     document: the evidence, --to=witness|btor2|aiger|vcd|certificate, with
 *              --result=INDEX and --verbosity=full|compact if they are given
 *   step       step {variables, states, complete, edges}. In place of a task it reads a JSON
 *              request that contains one: see Step and StepRequest in openapi.yaml
 *   verify     verification {findings: [{index, system, query, verdict, finding, semantics, ...}]}
 *   bounds     bounds {queries: [{index, system, query, checked, has_no_state,
 *                                 variables: [{name, sort, low, high}]}]}
 *
 * openapi.yaml has the further fields of queries, results, progress and errors.
 *
 * The evidence is a job's JSON or a check-system-response. Without --semantics its own counts. A
 * finding is "valid", "invalid" or "unchecked"; the last two have a `detail`, and may have a `line`
 * and `column` in the task. An unknown has no `finding`, and a query left unanswered no `verdict`.
 *
 * In place of the first line, any command may write
 *
 *              error {status: 400, detail, option}  or  error {status: 422, detail, line, column}
 *
 * and exit with 2. A 422 about the evidence has "in": "evidence", and render has a 404 for evidence
 * that is not there. The option `query` narrows the lists, and `index` counts within them from 0.
 * `safe_depth` is the number of transitions up to which no trace exists, or -1.
 *
 * The engine keeps to `timeout` by itself when it can. Its caller makes it the leader of a process
 * group and enforces the limits on that group. With --lifeline, the group dies when the other end
 * of that pipe closes. */
#ifndef MX_PROTO_PROTOCOL_H
#define MX_PROTO_PROTOCOL_H

#include <signal.h>

#define MX_ENGINE_PROGRAM "moxid-engine"

/* In the engine's environment: more solvers that a job can name, as NAME=COMMAND;NAME=COMMAND. */
#define MX_SOLVERS_VARIABLE "MOXID_SOLVERS"

/* Ends a process for using too much memory, so that its parent can tell this from a crash. The
 * portfolio pauses processes, so SIGCONT must follow it. */
#define MX_SIGNAL_OUT_OF_MEMORY SIGUSR1

#define MX_MAX_TASK_BYTES (256U << 20)
#define MX_MAX_EVIDENCE_BYTES (1U << 30)

#endif
