openapi: 3.1.0
info:
  title: moxid
  summary: Checks MoXI models, and gives checked evidence with each verdict.
  version: "1"
  license: {name: Apache 2.0, identifier: Apache-2.0}

# Until the first token is made, no route needs one.
security: [{token: []}, {}]

paths:
  /v1/jobs:
    post:
      operationId: submitJob
      summary: Check a task
      description: >
        With `Accept: text/event-stream` the reply is the job's events. Otherwise it is the job: at
        once, or finished if `wait` is true.
      parameters:
        - {name: wait, in: query, schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/engine"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/bound"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/cores"
        - $ref: "#/components/parameters/memory"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/semantics"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/solver"
        - $ref: "#/components/parameters/check_with"
        - $ref: "#/components/parameters/cache"
        - $ref: "#/components/parameters/interval"
        - $ref: "#/components/parameters/gradient"
        - $ref: "#/components/parameters/assume_bounds"
        - $ref: "#/components/parameters/ltl"
        - $ref: "#/components/parameters/deadlock"
      requestBody: {$ref: "#/components/requestBodies/Task"}
      responses:
        "200":
          description: The finished job, or its events
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
            text/event-stream:
              schema: {type: string}
        "202":
          description: The job, which is now on disk
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "400": {$ref: "#/components/responses/BadOption"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/BadTask"}
        "429": {$ref: "#/components/responses/QueueFull"}
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listJobs
      summary: List the caller's jobs, newest first; for an admin, everybody's
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
        - name: before
          in: query
          description: A place in the list, as `next` gives it
          schema: {type: integer, minimum: 1}
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Page"}
        "400": {$ref: "#/components/responses/BadOption"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getJob
      summary: A job, with the results it has so far
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: deleteJob
      summary: Stop a job, and remove it with its task and events
      responses:
        "204": {description: It is gone}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}/events:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: followJob
      summary: A job's events, up to `done`
      parameters:
        - name: Last-Event-ID
          in: header
          description: Start after this event
          schema: {type: integer, minimum: 0}
      responses:
        "200":
          description: >
            Server-Sent Events, each with an increasing id and one line of JSON. `queued`, `started`
            and `done` carry a Summary, `progress` a Progress, `warning` a Warning, `explain` an
            Explanation and `result` a Result.
          content:
            text/event-stream:
              schema: {type: string}
        "400": {$ref: "#/components/responses/BadOption"}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}/task:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getTask
      summary: The task as it was sent
      responses:
        "200":
          description: Its bytes
          content:
            text/plain:
              schema: {type: string}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}/witness:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getWitness
      summary: The results as MoXI's check-system-response, or as another format's witness
      description: Without `result`, all that the job has so far.
      parameters:
        - $ref: "#/components/parameters/result"
        - name: verbosity
          in: query
          description: A compact trail lists only the values that change
          schema: {enum: [full, compact], default: full}
        - name: to
          in: query
          description: MoXI's own witness, or one in the format of BTOR2 or of AIGER
          schema: {enum: [witness, btor2, aiger], default: witness}
      responses:
        "200": {$ref: "#/components/responses/Evidence"}
        "400": {$ref: "#/components/responses/BadOption"}
        "404": {$ref: "#/components/responses/NoEvidence"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}/vcd:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getWaveform
      summary: A trace as a Value Change Dump
      description: Without `result`, the first that has a trace.
      parameters:
        - $ref: "#/components/parameters/result"
      responses:
        "200": {$ref: "#/components/responses/Evidence"}
        "400": {$ref: "#/components/responses/BadOption"}
        "404": {$ref: "#/components/responses/NoEvidence"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}/certificate:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getCertificate
      summary: A certificate as an SMT-LIB script whose every answer is unsat
      description: Without `result`, the first that has a certificate.
      parameters:
        - $ref: "#/components/parameters/result"
      responses:
        "200": {$ref: "#/components/responses/Evidence"}
        "400": {$ref: "#/components/responses/BadOption"}
        "404": {$ref: "#/components/responses/NoEvidence"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/jobs/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: cancelJob
      summary: Stop a job
      description: Replies once the job has stopped. A job that had finished stays as it was.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "404": {$ref: "#/components/responses/NoJob"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/validate:
    post:
      operationId: validateTask
      summary: Read a task without checking it
      parameters:
        - $ref: "#/components/parameters/engine"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/bound"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/cores"
        - $ref: "#/components/parameters/memory"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/semantics"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/solver"
        - $ref: "#/components/parameters/check_with"
        - $ref: "#/components/parameters/cache"
        - $ref: "#/components/parameters/interval"
        - $ref: "#/components/parameters/gradient"
        - $ref: "#/components/parameters/assume_bounds"
        - $ref: "#/components/parameters/ltl"
        - $ref: "#/components/parameters/deadlock"
      requestBody: {$ref: "#/components/requestBodies/Task"}
      responses:
        "200":
          description: What the task contains
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Outline"}
        "400": {$ref: "#/components/responses/BadOption"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/BadTask"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/convert:
    post:
      operationId: convertTask
      summary: Write a task in another format
      parameters:
        - {name: to, in: query, required: true, schema: {enum: [moxi, json, btor2, aig, aag]}}
        - $ref: "#/components/parameters/engine"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/bound"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/cores"
        - $ref: "#/components/parameters/memory"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/semantics"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/solver"
        - $ref: "#/components/parameters/check_with"
        - $ref: "#/components/parameters/cache"
        - $ref: "#/components/parameters/interval"
        - $ref: "#/components/parameters/gradient"
        - $ref: "#/components/parameters/assume_bounds"
        - $ref: "#/components/parameters/ltl"
        - $ref: "#/components/parameters/deadlock"
      requestBody: {$ref: "#/components/requestBodies/Task"}
      responses:
        "200":
          description: The task in that format
          content:
            application/octet-stream: {}
            application/json:
              schema: {type: array}
            text/plain:
              schema: {type: string}
        "400": {$ref: "#/components/responses/BadOption"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/BadTask"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/step:
    post:
      operationId: simulate
      summary: List initial states, the successors of a state, or a part of the state graph
      description: Of a job's options, `format` and `query` matter here.
      parameters:
        - $ref: "#/components/parameters/engine"
        - $ref: "#/components/parameters/timeout"
        - $ref: "#/components/parameters/bound"
        - $ref: "#/components/parameters/query"
        - $ref: "#/components/parameters/cores"
        - $ref: "#/components/parameters/memory"
        - $ref: "#/components/parameters/name"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/semantics"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/solver"
        - $ref: "#/components/parameters/check_with"
        - $ref: "#/components/parameters/cache"
        - $ref: "#/components/parameters/interval"
        - $ref: "#/components/parameters/gradient"
        - $ref: "#/components/parameters/assume_bounds"
        - $ref: "#/components/parameters/ltl"
        - $ref: "#/components/parameters/deadlock"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StepRequest"}
      responses:
        "200":
          description: The states
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Step"}
        "400": {$ref: "#/components/responses/BadOption"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/BadTask"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/workers:
    get:
      operationId: listWorkers
      summary: The machines that run jobs
      responses:
        "200":
          description: The daemon, unless it only coordinates, and then the others by name
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Workers"}
        default: {$ref: "#/components/responses/Failure"}

  /v1/lessons:
    get:
      operationId: listLessons
      security: []
      summary: The IDE's lessons, without their solutions
      responses:
        "200":
          description: The built-in lessons and a teacher's, sorted by id
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Lessons"}

  /v1/engines:
    get:
      operationId: describeEngines
      security: []
      summary: Engines, formats, options and limits
      responses:
        "200":
          description: What this daemon offers
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Description"}

  /v1/openapi.yaml:
    get:
      operationId: describeApi
      security: []
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.1
          content:
            application/yaml:
              schema: {type: string}

  /healthz:
    get:
      operationId: getHealth
      security: []
      summary: Whether the daemon is up, and how busy
      responses:
        "200":
          description: It is up
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}

  /metrics:
    get:
      operationId: getMetrics
      security: []
      summary: Counters and gauges for Prometheus
      responses:
        "200":
          description: Its text format
          content:
            text/plain:
              schema: {type: string}

  /:
    get:
      operationId: getPage
      security: []
      summary: The web IDE
      responses: &file
        "200": {description: "The file, with an ETag"}
        "304": {description: The ETag in If-None-Match is current}
        default: {$ref: "#/components/responses/Failure"}

  /web/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      operationId: getPageFile
      security: []
      summary: One of the web IDE's files
      responses: *file

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: From `moxid token create`}

  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    result:
      name: result
      in: query
      description: The `index` of one of the job's results
      schema: {type: integer, minimum: 0}
    engine:
      name: engine
      in: query
      description: The algorithm; auto runs a portfolio
      schema: {type: string, default: auto}
    timeout:
      name: timeout
      in: query
      description: Seconds of wall time, shared among the task's queries
      schema: {type: number, minimum: 0.001, maximum: 2592000, default: 60}
    bound:
      name: bound
      in: query
      description: Give up beyond this many transitions
      schema: {type: integer, minimum: 0, maximum: 2147483647}
    query:
      name: query
      in: query
      description: Check only the queries of this name; with ltl or deadlock, take its assumptions and fairness
      schema: {type: string}
    cores:
      name: cores
      in: query
      description: How many engines may run at once
      schema: {type: integer, minimum: 1, maximum: 256, default: 2}
    memory:
      name: memory
      in: query
      description: MiB for all of the job's processes together
      schema: {type: integer, minimum: 16, maximum: 16777216, default: 4096}
    name:
      name: name
      in: query
      description: A label for the job
      schema: {type: string}
    format:
      name: format
      in: query
      description: The task's format, in place of the one its content suggests
      schema: {type: string}
    semantics:
      name: semantics
      in: query
      description: "standard, or strict: a trace's last state needs a successor"
      schema: {type: string, default: standard}
    explain:
      name: explain
      in: query
      description: Tell this many of the engine's steps as events. The engine must be bmc, kind or ic3
      schema: {type: integer, minimum: 1, maximum: 10000}
    interval:
      name: interval
      in: query
      description: VARIABLE:LOW..HIGH, which replaces the part that computes it. Repeat it, or list with commas
      schema: {type: string}
    gradient:
      name: gradient
      in: query
      description: VARIABLE:D or VARIABLE:D/DT, the most that it changes in a step. Repeat it, or list with commas
      schema: {type: string}
    assume_bounds:
      name: assume_bounds
      in: query
      description: Whether the intervals and gradients are assumptions of the query, and need no proof
      schema: {type: boolean, default: false}
    ltl:
      name: ltl
      in: query
      description: A temporal formula to check in place of the queries. Repeat it, or list with commas
      schema: {type: string}
    deadlock:
      name: deadlock
      in: query
      description: Whether to seek a state with no successor, in place of the queries
      schema: {type: boolean, default: false}
    solver:
      name: solver
      in: query
      description: Search and check with this SMT solver alone. It is z3, cvc5 or one in the daemon's settings
      schema: {type: string}
    check_with:
      name: check_with
      in: query
      description: Have this SMT solver check each proof
      schema: {type: string}
    cache:
      name: cache
      in: query
      description: Whether the results of an earlier, equal job of the caller's may be the answer
      schema: {type: boolean, default: true}

  headers:
    Location:
      description: The job's path, or its URL if the daemon has a public-url
      schema: {type: string}

  requestBodies:
    Task:
      required: true
      description: In a format that /v1/engines lists, up to 256 MiB. The Content-Type does not matter.
      content:
        "*/*":
          schema: {type: string}

  responses:
    Job:
      description: The job
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Job"}
    Evidence:
      description: The evidence, as text
      content:
        text/plain:
          schema: {type: string}
    BadOption:
      description: A parameter is unknown, repeated or wrong; `option` names it
      content: &problem
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NoJob:
      description: There is no such job, or it is another user's
      content: *problem
    NoEvidence:
      description: There is no such job or result, or it has no such evidence
      content: *problem
    TooLarge:
      description: The task is past a limit
      content: *problem
    BadTask:
      description: The task cannot be read; `line` and `column` say where
      content: *problem
    QueueFull:
      description: The caller has too many jobs waiting
      headers:
        Retry-After: {description: Seconds, schema: {type: integer}}
      content: *problem
    Failure:
      description: >
        The token is missing or not valid (401), the Origin or Host is foreign (403), or the daemon
        failed (500), is stopping (503) or has a full disk (507)
      content: *problem

  schemas:
    Problem:
      description: RFC 9457
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        option: {type: string}
        line: {type: integer, minimum: 1}
        column: {type: integer, minimum: 1}
        formula: {type: integer, minimum: 0, description: Which formula of `ltl` the columns are in}
        end_column: {type: integer, minimum: 2, description: The first after the fault in a formula}

    Summary:
      type: object
      required: [id, status, name, owner, options, queries, created, started, finished, error,
                 cached, position, usage, versions]
      properties:
        id: {type: string}
        status: {enum: [queued, running, done, failed, cancelled]}
        name: {type: [string, "null"]}
        owner: {type: [string, "null"], description: The user; null if no token had been made}
        cached: {type: boolean, description: "The results are those of an earlier, equal job"}
        position:
          description: While it is queued, its place; 1 is next
          type: [integer, "null"]
          minimum: 1
        usage:
          description: Once it has finished, what its processes used together
          type: [object, "null"]
          required: [cpu_seconds, peak_memory_mib]
          additionalProperties: {type: number}
        versions:
          description: Once it has finished, those of moxid and its solvers
          type: [object, "null"]
          required: [moxid, z3, cadical]
          additionalProperties: {type: string}
        options: {type: object, description: With the defaults filled in}
        queries: {type: integer, description: How many results the job has once it is done}
        created: {type: string, format: date-time}
        started: {type: [string, "null"], format: date-time}
        finished: {type: [string, "null"], format: date-time}
        error:
          description: Why the job failed
          oneOf:
            - $ref: "#/components/schemas/Problem"
            - type: "null"

    Job:
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          required: [results, warnings]
          properties:
            results:
              description: In the order of the task's queries
              type: array
              items: {$ref: "#/components/schemas/Result"}
            warnings:
              type: array
              items: {$ref: "#/components/schemas/Warning"}

    Page:
      type: object
      required: [jobs, next]
      properties:
        jobs:
          type: array
          items: {$ref: "#/components/schemas/Summary"}
        next: {type: [string, "null"], description: The path of the next page}

    Result:
      type: object
      required: [index, system, query, verdict]
      properties:
        index: {type: integer, minimum: 0}
        system: {type: string}
        query: {type: string}
        ltl: {type: string, description: The formula; reachable means that it is violated}
        deadlock: {const: true, description: Reachable means that there is one}
        given: {type: string, description: The query that lent its assumptions and fairness}
        verdict: {enum: [reachable, unreachable, unknown]}
        engine: {type: string}
        seconds: {type: number}
        checked: {type: boolean}
        solvers:
          description: Those that worked on this verdict. A trace is checked by evaluation, mostly with none
          type: object
          required: [search, check]
          additionalProperties: {type: array, items: {type: string}}
        trace: {$ref: "#/components/schemas/Trace"}
        certificate: {$ref: "#/components/schemas/Certificate"}
        reason: {enum: [timeout, memory, bound, unsupported, crashed, incomplete, unchecked]}
        detail: {type: string}
        safe_depth:
          description: No trace has this many transitions or fewer; -1 if nothing is known
          type: integer
          minimum: -1
        failed_induction: {$ref: "#/components/schemas/FailedInduction"}
        abstraction: {$ref: "#/components/schemas/Abstraction"}
        claimed: {description: The answer whose evidence could not be checked}
        warnings:
          description: Those about this query
          type: array
          items: {$ref: "#/components/schemas/Warning"}
      oneOf:
        - properties: {verdict: {const: reachable}, checked: {const: true}}
          required: [engine, checked, trace]
        - properties: {verdict: {const: unreachable}, checked: {const: true}}
          required: [engine, checked, certificate]
        - properties: {verdict: {const: unknown}}
          required: [reason, detail, safe_depth]

    Values:
      description: Exact SMT-LIB terms, by name
      type: object
      additionalProperties: {type: string}

    Trace:
      type: object
      required: [states]
      properties:
        states:
          type: array
          items: {$ref: "#/components/schemas/Values"}
        loop: {type: [integer, "null"], description: The state that follows the last one}
        successor:
          description: Under strict semantics, a state that can follow the last one
          $ref: "#/components/schemas/Values"
        constants: {$ref: "#/components/schemas/Values"}
        functions: {$ref: "#/components/schemas/Functions"}
        reached:
          description: For each reachability condition, the first step at which it holds
          type: object
          additionalProperties: {type: integer, minimum: 0}
        subformulas:
          description: Of a violated formula, itself first, each with its truth at each step
          type: array
          items:
            type: object
            required: [formula, depth, holds]
            properties:
              formula: {type: string}
              depth: {type: integer, minimum: 0}
              holds: {type: array, items: {type: boolean}}

    Functions:
      description: define-fun commands
      type: array
      items: {type: string}

    Abstraction:
      description: What a job with an interval or a gradient showed
      type: object
      required: [verdict, bounds, removed, variables]
      properties:
        verdict: {enum: [reachable, unreachable, unknown], description: The abstract model's}
        bounds: {enum: [proved, violated, assumed, undecided]}
        counterexample: {enum: [confirmed, spurious, undecided]}
        assumes: {type: string, description: The bounds that the verdict rests on}
        removed:
          type: array
          items: {type: object, required: [instance, attribute, line, column]}
        variables:
          type: array
          items: {type: object, required: [name]}
        trace: {$ref: "#/components/schemas/Trace"}
        impossible: {type: object, required: [step]}
        violation:
          type: object
          required: [variable, kind, step, trace]
          properties:
            kind: {enum: [interval, gradient]}
            trace: {$ref: "#/components/schemas/Trace"}

    FailedInduction:
      description: Not a real run. These states break the step of k-induction, and need not be reachable
      type: object
      required: [note, k, states]
      properties:
        note: {type: string}
        k: {type: integer}
        states:
          type: array
          items: {$ref: "#/components/schemas/Values"}
        constants: {$ref: "#/components/schemas/Values"}
        functions: {$ref: "#/components/schemas/Functions"}

    Certificate:
      type: object
      properties:
        invariant: {type: string, description: One SMT-LIB term}
        k: {type: integer}
        simple_path: {type: boolean}
        moves:
          description: Against deadlock, next values as terms. In each state, one of these is a successor
          type: array
          items: {$ref: "#/components/schemas/Values"}
        rounds:
          description: With fairness, a number of rounds that no run completes. If absent, no fair lasso exists
          type: integer
          minimum: 1
        kind:
          description: >
            In place of an invariant: the reachable states were too many to write down, and a second
            pass has checked that they are closed under the transitions and exclude the goal
          const: exhaustive
        states: {type: number, minimum: 0, description: How many those are}
      oneOf:
        - required: [invariant, k]
        - required: [kind, states]

    Progress:
      type: object
      required: [index, query, engine, depth, safe_depth]
      properties:
        index: {type: integer}
        query: {type: string}
        engine: {type: string}
        depth: {type: integer}
        safe_depth: {type: integer}
        stage: {enum: [abstract, counterexample, bounds, certificate], description: Only under abstraction}
        states: {type: integer, description: "Of the engines explicit and bdd, the states found so far"}
        states_per_second: {type: integer}

    Warning:
      type: object
      required: [kind, message]
      properties:
        index: {type: integer}
        query: {type: string}
        kind:
          enum: [no_initial_state, contradictory_assumptions, runs_end, no_shared_model,
                 no_infinite_run, bounds_violated, rejected_evidence, crashed, memory]
        message: {type: string}

    Outline:
      type: object
      required: [format, systems, queries]
      properties:
        format: {type: string}
        systems:
          type: array
          items:
            type: object
            required: [name, line, column]
            properties:
              subsystems:
                type: array
                items:
                  type: object
                  properties:
                    arguments:
                      description: The parent's variable for each input, then each output
                      type: array
                      items: {type: string}
        queries:
          type: array
          items:
            type: object
            required: [index, system, query, line, column]
            properties:
              conditions:
                type: array
                items: {type: object, required: [name, attribute]}

    Explanation:
      description: One step of an engine. Formulas are SMT-LIB terms over the task's names
      type: object
      required: [index, query, engine, kind, message]
      properties:
        index: {type: integer}
        query: {type: string}
        engine: {type: string}
        kind: {enum: [base, step, frame, obligation, lemma, push, fixpoint, initial, truncated]}
        message: {type: string}
        depth: {type: integer, description: Of a base}
        k: {type: integer, description: Of a step}
        outcome: {enum: [safe, reached, holds, fails], description: Of a base or a step}
        frame: {type: integer}
        cube: {type: string, description: Of an obligation or an initial}
        lemma: {type: string, description: Of a lemma or a push}

    State:
      type: object
      required: [values]
      properties:
        values: {$ref: "#/components/schemas/Values"}
        constants: {$ref: "#/components/schemas/Values"}
        functions: {$ref: "#/components/schemas/Functions"}

    StepRequest:
      type: object
      required: [task]
      properties:
        task: {type: string, description: Its source text}
        result: {type: integer, minimum: 0, default: 0, description: The query's index}
        from:
          description: The state whose successors are wanted; null for the initial states
          oneOf:
            - $ref: "#/components/schemas/State"
            - type: "null"
        choose:
          description: Only states in which these variables have these values
          $ref: "#/components/schemas/Values"
        limit: {type: integer, minimum: 1, maximum: 1000, default: 16}
        graph:
          description: Explore breadth-first from the initial states
          type: boolean
          default: false

    Step:
      type: object
      required: [variables, states, complete]
      properties:
        variables:
          type: array
          items:
            type: object
            required: [name, sort, role]
            properties:
              name: {type: string}
              sort: {type: string}
              role: {enum: [input, output, local]}
        states:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/State"
              - required: [reached]
                properties:
                  reached:
                    description: The query's reachability conditions that hold here
                    type: array
                    items: {type: string}
                  initial: {type: boolean, description: In a graph}
        complete: {type: boolean, description: There are no other such states}
        edges:
          description: In a graph, pairs of indices into `states`
          type: array
          items: {type: array, items: {type: integer}, minItems: 2, maxItems: 2}

    Lessons:
      type: object
      required: [lessons]
      properties:
        lessons:
          type: array
          items:
            type: object
            required: [id, files]
            properties:
              id: {type: string, description: Its folder's name}
              files: {type: object, additionalProperties: {type: string}}

    Description:
      type: object
      required: [version, solvers, engines, formats, options, limits]
      properties:
        version: {type: string}
        solvers: {type: object, additionalProperties: {type: string}}
        engines:
          type: array
          items: {type: object, required: [name, summary, proves]}
        formats:
          type: array
          items: {type: object, required: [name, summary]}
        options:
          type: array
          items: {type: object, required: [name, type, summary]}
        limits: {type: object, additionalProperties: {type: number}}

    Workers:
      type: object
      required: [broker, workers]
      properties:
        broker: {enum: [connected, lost, null], description: Null if the daemon has none}
        workers:
          type: array
          items:
            type: object
            required: [id, name, status, slots, express_slots, running, last_seen]
            properties:
              id: {type: string, description: New at each start}
              name: {type: string}
              status: {enum: [up, lost]}
              slots: {type: integer, description: How many jobs it can run at once}
              express_slots: {type: integer}
              running: {type: integer, description: Not counting express tries}
              last_seen: {type: string, format: date-time}

    Health:
      type: object
      required: [status, version, workers, running, queued]
      properties:
        status: {enum: [ok, degraded], description: Degraded while the broker is lost}
        broker: {enum: [connected, lost], description: Only if the daemon has one}
        version: {type: string}
        workers: {type: integer, description: How many jobs can run at once on all machines}
        running: {type: integer}
        queued: {type: integer}
