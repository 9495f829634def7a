/* Temporal formulas and deadlock, through the programs. */
#include "tests/api/support/server.h"

MX_SERVER_SUITE(temporal);

#define EXAMPLE(name) MX_TEST_SOURCE "/../../examples/temporal/" name ".moxi"
#define EXCLUSION "G !(critical0 & critical1)"
#define RESPONSE "G (waiting0 -> F critical0)"

static const char mutex[] = EXAMPLE("mutex");
static const char philosophers[] = EXAMPLE("philosophers");
static const char repaired[] = EXAMPLE("philosophers_repaired");

/* It counts 0, 1, 2 and stops, and has no check-system. */
static const char brief[] =
    "(define-system s :output ((n Int)) :init (= n 0) :inv (< n 3) :trans (= n' (+ n 1)))";

static json_t *post(long status, const char *task, const char *formula, const char *options)
{
    g_autofree char *escaped = g_uri_escape_string(formula, NULL, FALSE);
    return mx_expect(status, "POST",
                     mx_scratch_format("/v1/jobs?wait=true&ltl=%s%s", escaped, options), task);
}

static const mx_program *verify(const char *task, const char *evidence, int code)
{
    mx_scratch_write("evidence", evidence);
    const mx_program *moxi = MX_RUN(MX_MOXI, "verify", task, "evidence");
    MX_ASSERT_EXIT(moxi, code);
    return moxi;
}

static const char *replaced(const char *text, const char *old, const char *new)
{
    g_autoptr(GString) copy = g_string_new(text);
    cr_assert_gt(g_string_replace(copy, old, new, 0), 0, "no %s in %s", old, text);
    return mx_scratch_format("%s", copy->str);
}

Test(temporal, mutual_exclusion_is_safe_but_starves_until_fairness_is_assumed)
{
    const mx_program *moxi = MX_RUN(MX_MOXI, "check", "--ltl", EXCLUSION, "--ltl", RESPONSE, mutex);
    MX_ASSERT_EXIT(moxi, 1);
    MX_ASSERT_HAS(moxi->out, "peterson: " EXCLUSION ": holds (");
    MX_ASSERT_HAS(moxi->out, "peterson: " RESPONSE ": violated (");
    MX_ASSERT_HAS(moxi->out, "then back to step");
    moxi = MX_RUN(MX_MOXI, "check", "--ltl", EXCLUSION, "--ltl", RESPONSE, "--query", "fair",
                  "--server", mx_server_url(), mutex);
    MX_ASSERT_EXIT(moxi, 0);
    MX_ASSERT_HAS(moxi->out, RESPONSE ": holds given fair (");
    cr_assert_str_empty(moxi->err);
}

Test(temporal, philosophers_deadlock_until_repaired)
{
    const mx_program *moxi =
        MX_RUN(MX_MOXI, "check", "--deadlock", "true", "--engine", "bmc", "--json", philosophers);
    MX_ASSERT_EXIT(moxi, 1);
    json_t *job = mx_scratch_json(json_loads(moxi->out, 0, NULL));
    MX_ASSERT_AT(job, "results/0/deadlock", "true");
    MX_ASSERT_AT(job, "results/0/trace/states/3",
                 "{'p0': 'hungry', 'p1': 'hungry', 'p2': 'hungry',"
                 " 'fork0': 'true', 'fork1': 'true', 'fork2': 'true'}");
    MX_ASSERT_HAS(verify(philosophers, moxi->out, 0)->out, "table: deadlock: found: valid");
    moxi = MX_RUN(MX_MOXI, "check", "--deadlock", "true", repaired);
    MX_ASSERT_EXIT(moxi, 0);
    MX_ASSERT_HAS(moxi->out, "table: deadlock: none (");
}

Test(temporal, an_invariant_counts_finite_runs_and_other_formulas_warn)
{
    json_t *job =
        post(200, brief, "G ({(= n 2)} -> H {(> n 0)})", "&ltl=F+false&deadlock=true&timeout=100");
    MX_ASSERT_AT(job, "results/0/query", "'ltl-0'");
    MX_ASSERT_AT(job, "results/0/trace/states", "[{'n': '0'}, {'n': '1'}, {'n': '2'}]");
    MX_ASSERT_AT(job, "results/0/trace/loop", "null");
    MX_ASSERT_AT(job, "results/0/trace/subformulas/1",
                 "{'formula': '{(= n 2)} -> H {(> n 0)}', 'depth': 1,"
                 " 'holds': [true, true, false]}");
    MX_ASSERT_AT(job, "results/1/ltl", "'F false'");
    MX_ASSERT_AT(job, "results/1/verdict", "'unreachable'");
    MX_ASSERT_AT(job, "results/1/warnings/0/kind", "'no_infinite_run'");
    MX_ASSERT_AT(job, "results/2/query", "'deadlock'");
    MX_ASSERT_AT(job, "results/2/verdict", "'reachable'");
}

Test(temporal, a_tableau_that_ends_every_run_is_no_cause_for_a_warning)
{
    json_t *job = post(200, mx_scratch_read(mutex), "X !critical0", "");
    MX_ASSERT_AT(job, "results/0/verdict", "'unreachable'");
    cr_assert_null(mx_at(job, "results/0/warnings"));
}

Test(temporal, a_query_lends_its_names_and_assumptions)
{
    const char *task = "(define-system s :input ((go Bool)) :output ((on Bool)) :trans (= on' go))"
                       "(check-system s :input ((push Bool)) :assumption (a push)"
                       " :reachable (r false) :query (pushed (a r)))"
                       "(check-system s :output ((lit Bool)))";
    MX_ASSERT_AT(post(200, task, "F G on & push", "&query=pushed"), "results/0/verdict",
                 "'unreachable'");
    MX_ASSERT_AT(post(200, task, "F G lit", ""), "results/0/verdict", "'reachable'");
}

Test(temporal, refusals_name_the_option_and_the_place)
{
    json_t *problem = post(400, brief, "true", "&ltl=G+(ready)");
    MX_ASSERT_AT(problem, "detail", "'ltl-1, column 4: unknown symbol \\u0027ready\\u0027'");
    MX_ASSERT_AT(problem, "option", "'ltl'");
    MX_ASSERT_AT(problem, "formula", "1");
    MX_ASSERT_AT(problem, "column", "4");
    MX_ASSERT_AT(problem, "end_column", "9");
    MX_ASSERT_AT(post(400, brief, "true", "&query=none"), "option", "'query'");
    MX_ASSERT_AT(post(400, brief, "true", "&interval=n:0..1"), "option", "'interval'");
    MX_ASSERT_AT(post(400, brief, "true", "&deadlock=true&semantics=strict"), "option",
                 "'semantics'");
    MX_ASSERT_HAS(mx_wire_text(post(422, "(declare-const k Int)", "true", ""), "detail"),
                  "no system");
    MX_ASSERT_AT(mx_expect(400, "POST", "/v1/convert?to=json&ltl=true", brief), "option", "'ltl'");
    const mx_program *moxi = MX_RUN(MX_MOXI, "check", "--ltl", "G (", mutex);
    MX_ASSERT_EXIT(moxi, 2);
    MX_ASSERT_HAS(moxi->err, "ltl, column 4: the formula ends too soon");
}

static const char *evidence_of(json_t *job, const char *form)
{
    const mx_reply *reply =
        mx_get(mx_scratch_format("/v1/jobs/%s/%s", mx_wire_text(job, "id"), form));
    cr_assert_eq(reply->status, 200, "%s", reply->body);
    return reply->body;
}

static void expect_three_unsat(json_t *job)
{
    mx_scratch_write("proof.smt2", evidence_of(job, "certificate"));
    cr_assert_str_eq(MX_RUN("/usr/bin/env", "z3", "proof.smt2")->out, "unsat\nunsat\nunsat\n");
}

Test(temporal, a_formulas_evidence_holds_for_it_alone)
{
    json_t *job = post(200, mx_scratch_read(mutex), RESPONSE, "&engine=bmc");
    const char *witness = evidence_of(job, "witness");
    MX_ASSERT_HAS(evidence_of(job, "vcd"), "critical0");
    MX_ASSERT_HAS(verify(mutex, witness, 0)->out, RESPONSE ": violated: valid");
    MX_ASSERT_HAS(verify(mutex, replaced(witness, "F critical0", "F waiting0"), 1)->out,
                  "the formula holds on this trace");

    job = post(200, mx_scratch_read(mutex), RESPONSE, "&engine=ic3&query=fair");
    expect_three_unsat(job);
    witness = evidence_of(job, "witness");
    MX_ASSERT_HAS(verify(mutex, witness, 0)->out, RESPONSE ": holds given fair: valid");
    MX_ASSERT_HAS(verify(mutex, replaced(witness, "F critical0", "F critical1"), 1)->out,
                  "obligation fails");
    mx_scratch_write("evidence", witness);
    MX_ASSERT_EXIT(
        MX_RUN(MX_MOXI, "verify", "--ltl", RESPONSE, "--query", "fair", mutex, "evidence"), 0);
    const mx_program *moxi = MX_RUN(MX_MOXI, "verify", "--ltl", RESPONSE, mutex, "evidence");
    MX_ASSERT_EXIT(moxi, 2);
    MX_ASSERT_HAS(moxi->err, "other questions");
}

Test(temporal, a_deadlocks_evidence_is_checked)
{
    json_t *job = mx_expect(200, "POST", "/v1/jobs?wait=true&deadlock=true&engine=ic3",
                            mx_scratch_read(repaired));
    expect_three_unsat(job);
    const char *witness = evidence_of(job, "witness");
    MX_ASSERT_HAS(verify(repaired, witness, 0)->out, "deadlock: none: valid");
    MX_ASSERT_HAS(verify(philosophers, witness, 1)->out, "obligation fails");
    g_autofree char *whole = mx_wire_dump(job);
    verify(repaired, whole, 0);
    json_array_clear(mx_at(job, "results/0/certificate/moves"));
    g_autofree char *without_moves = mx_wire_dump(job);
    MX_ASSERT_HAS(verify(repaired, without_moves, 1)->out, "the goal obligation fails");

    mx_scratch_write("brief", brief);
    const char *early = "(check-system-response :deadlock true :query (deadlock :result sat"
                        " :trace t) :trace (t :prefix p) :trail (p ((0 (n 0)) (1 (n 1)))))";
    MX_ASSERT_HAS(verify("brief", early, 1)->out, "state 1 has a successor");
    verify("brief", replaced(early, "(1 (n 1))", "(1 (n 1)) (2 (n 2))"), 0);
}

Test(temporal, a_design_takes_formulas_but_has_no_witness_for_them)
{
    const char *design = "aag 1 0 1 0 0 1\n2 3\n2\nl0 on\n";
    MX_ASSERT_AT(post(200, design, "G F on", ""), "results/0/verdict", "'unreachable'");
    json_t *job = post(200, design, "F G on", "");
    MX_ASSERT_AT(job, "results/0/verdict", "'reachable'");
    mx_expect(404, "GET",
              mx_scratch_format("/v1/jobs/%s/witness?to=aiger", mx_wire_text(job, "id")), NULL);
}
