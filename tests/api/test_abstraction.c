/* Intervals and gradients, through moxi and the daemon. */
#include "clients/cli/document.h"
#include "tests/api/support/server.h"

#include <fcntl.h>
#include <unistd.h>

MX_SERVER_SUITE(abstraction);

#define EXAMPLE(name) MX_TEST_SOURCE "/../../examples/abstraction/" name ".moxi"
#define TOOL(...) MX_RUN("/usr/bin/env", __VA_ARGS__)

static const char reservoir[] = EXAMPLE("reservoir"), reactor[] = EXAMPLE("reactor");
static const char validator[] = MX_TEST_SOURCE "/openapi.py";
static const char description[] = MX_TEST_SOURCE "/../../proto/openapi.yaml";

/* The first result of moxi check, whose job is left in job.json. */
#define CHECK(code, ...) result_of(MX_RUN(MX_MOXI, "check", "--json", __VA_ARGS__), code)

static json_t *result_of(const mx_program *moxi, int code)
{
    MX_ASSERT_EXIT(moxi, code);
    mx_scratch_write("job.json", moxi->out);
    return mx_at(mx_scratch_json(json_loads(moxi->out, 0, NULL)), "results/0");
}

/* The verdict, and then the abstraction's verdict, bounds and counterexample. */
static const char *outcome_of(json_t *result)
{
    const json_t *own = mx_at(result, "abstraction");
    return mx_scratch_format("%s: %s, %s, %s", mx_wire_text(result, "verdict"),
                             mx_wire_text(own, "verdict"), mx_wire_text(own, "bounds"),
                             mx_wire_text(own, "counterexample"));
}

static size_t states_in(json_t *result, const char *trace)
{
    return json_array_size(json_object_get(mx_at(result, trace), "states"));
}

/* Writes a task with one system `s` and one query. */
static const char *task_of(const char *declarations, const char *system, const char *goal)
{
    mx_scratch_write("task.moxi",
                     mx_scratch_format("%s(define-system s %s)\n"
                                       "(check-system s :reachable (g %s) :query (q (g)))",
                                       declarations, system, goal));
    return "task.moxi";
}

Test(abstraction, proves_a_nonlinear_model_with_its_bounds)
{
    json_t *result = CHECK(0, reactor, "--gradient=temperature:2", "--interval=plant.activity:0..1",
                           "--interval=plant.poison:0..1");
    cr_assert_str_eq(outcome_of(result), "unreachable: unreachable, proved, ");
    MX_ASSERT_AT(result, "abstraction/removed",
                 "[{'instance': 'plant', 'attribute': 'trans', 'line': 14, 'column': 10}]");
    MX_ASSERT_AT(
        result, "abstraction/variables",
        "[{'name': 'plant.activity', 'low': '0.0', 'high': '1.0'},"
        " {'name': 'plant.poison', 'low': '0.0', 'high': '1.0'}, {'name': 'temperature'}]");
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", reactor, "job.json"), 0);
}

Test(abstraction, a_gradient_proves_what_an_interval_cannot)
{
    json_t *result = CHECK(3, reservoir, "--interval=level:0..100");
    cr_assert_str_eq(outcome_of(result), "unknown: reachable, proved, spurious");
    MX_ASSERT_AT(result, "reason", "'incomplete'");
    MX_ASSERT_AT(
        result, "abstraction/impossible",
        "{'step': 1, 'instance': 'plant', 'attribute': 'trans', 'line': 18, 'column': 10}");
    result = CHECK(0, reservoir, "--interval=level:0..100", "--gradient=level:3");
    cr_assert_str_eq(outcome_of(result), "unreachable: unreachable, proved, ");
}

Test(abstraction, false_bounds_come_with_the_run_that_breaks_them)
{
    json_t *result = CHECK(3, reservoir, "--gradient=level:2");
    cr_assert_str_eq(outcome_of(result), "unknown: unreachable, violated, ");
    MX_ASSERT_AT(result, "abstraction/violation/kind", "'gradient'");
    MX_ASSERT_AT(result, "abstraction/violation/step", "1");
    MX_ASSERT_AT(result, "abstraction/violation/trace/states/1",
                 "{'level': '(/ 419.0 8.0)', 'pump': 'true',"
                 " 'plant.outflow': '(/ 175561.0 256000.0)'}");
    result = CHECK(3, reservoir, "--interval=level:0..55");
    MX_ASSERT_AT(result, "abstraction/violation/kind", "'interval'");
    MX_ASSERT_AT(result, "abstraction/violation/variable", "'level'");
    MX_ASSERT_AT(result, "abstraction/violation/step", "3");
}

Test(abstraction, a_deeper_bug_is_confirmed_within_the_bound)
{
    const char *task = EXAMPLE("thermostat"), *gradient = "--gradient=temperature:3";
    const char *interval = "--interval=temperature:10..40";
    json_t *result = CHECK(3, task, interval, gradient);
    cr_assert_str_eq(outcome_of(result), "unknown: reachable, proved, spurious");
    cr_assert_eq(states_in(result, "abstraction/trace"), 5);
    MX_ASSERT_AT(CHECK(3, task, interval, gradient, "--bound=6"), "safe_depth", "6");
    result = CHECK(1, task, interval, gradient, "--bound=20");
    cr_assert_str_eq(outcome_of(result), "reachable: reachable, proved, confirmed");
    cr_assert_eq(states_in(result, "trace"), 8);
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", task, "job.json"), 0);
}

Test(abstraction, false_bounds_do_not_lend_their_safe_depth)
{
    const char *task =
        task_of("", ":output ((x Int)) :init (= x 0) :trans (= x' (+ x 5))", "(= x 10)");
    json_t *result = CHECK(3, task, "--gradient=x:1", "--engine=bmc", "--bound=8");
    cr_assert_str_eq(outcome_of(result), "unknown: unknown, violated, ");
    cr_assert_lt(mx_wire_integer(result, "safe_depth"), 2);
}

Test(abstraction, only_the_conjuncts_that_define_a_variable_go)
{
    const char *task = task_of("",
                               ":output ((x Int) (y Int) (|a,b:c| Int)) :init (= x y 0)\n"
                               ":trans (and (= y' (- 1 y))\n"
                               "            (= x' (- y x x)))\n"
                               ":inv (and (<= 0 y)\n"
                               "          (= |a,b:c| (* 2 y)))",
                               "(> y 1)");
    json_t *result = CHECK(0, task, "--interval=|a,b:c|:0..2, x:-9..9", "--assume_bounds=true");
    MX_ASSERT_AT(result, "abstraction/removed/0/line", "3");
    MX_ASSERT_AT(result, "abstraction/removed/1",
                 "{'instance': 's', 'attribute': 'inv', 'line': 5, 'column': 11,"
                 " 'formula': '(= |a,b:c| (* 2 y))'}");
    cr_assert_null(mx_at(result, "abstraction/removed/2"));
}

Test(abstraction, a_gradient_may_be_per_unit_of_time)
{
    const char *task = task_of("(define-fun tick () Real 4.0)",
                               ":input ((dt Real)) :output ((x Real) (t Real))"
                               " :init (= x t 0.0) :inv (<= 0.0 dt 4.0)"
                               " :trans (and (= t' (+ t dt)) (= x' (+ x (/ dt 2.0))))",
                               "(> x t)");
    cr_assert_str_eq(outcome_of(CHECK(0, task, "--gradient=x:1/2/dt")),
                     "unreachable: unreachable, proved, ");
    cr_assert_str_eq(outcome_of(CHECK(3, task, "--gradient=x:0.49/dt")),
                     "unknown: unreachable, violated, ");
    cr_assert_str_eq(outcome_of(CHECK(3, task, "--gradient=x:1/2/tick")),
                     "unknown: reachable, proved, spurious");
}

Test(abstraction, a_bit_vector_that_wraps_breaks_its_gradient)
{
    const char *task = task_of(
        "", ":output ((x (_ BitVec 3))) :init (= x #b110) :trans (= x' (bvadd x #b001))", "false");
    json_t *result = CHECK(3, task, "--gradient=x:6", "--interval=x:-5..#xff");
    MX_ASSERT_AT(result, "abstraction/violation/step", "2");
    MX_ASSERT_AT(result, "abstraction/variables",
                 "[{'name': 'x', 'low': '#b000', 'high': '#b111'}]");
    CHECK(0, task, "--gradient=x:7");
}

Test(abstraction, a_free_input_needs_its_bounds_assumed)
{
    const char *task =
        task_of("", ":input ((u Int)) :output ((x Int)) :init (= x 0) :trans (= x' u)", "(> x 5)");
    cr_assert_str_eq(outcome_of(CHECK(3, task, "--interval=u:0..5")),
                     "unknown: unreachable, violated, ");
    json_t *result = CHECK(0, task, "--interval=u:0..5", "--assume_bounds=true");
    cr_assert_str_eq(outcome_of(result), "unreachable: unreachable, assumed, ");
    MX_ASSERT_AT(result, "abstraction/removed", "[]");
    cr_assert_null(mx_at(result, "warnings"));

    result = CHECK(0, task, "--interval=u:0..5,x:0..4", "--assume_bounds=true");
    MX_ASSERT_AT(result, "warnings/0/kind", "'bounds_violated'");
    MX_ASSERT_AT(result, "abstraction/violation/trace/states/1/x", "'5'");
}

/* Submits a task, and returns the finished job's path. */
static const char *submit(const char *task, const char *options)
{
    json_t *job = mx_expect(200, "POST", mx_scratch_format("/v1/jobs?wait=true&%s", options),
                            mx_scratch_read(task));
    cr_assert_eq(json_dump_file(job, "job.json", 0), 0);
    MX_ASSERT_EXIT(TOOL("/usr/bin/python3", validator, description, "Job", "job.json"), 0);
    return mx_scratch_format("/v1/jobs/%s", mx_wire_text(job, "id"));
}

static const char *fetch(const char *job, const char *form)
{
    const mx_reply *reply = mx_get(mx_scratch_format("%s/%s", job, form));
    cr_assert_eq(reply->status, 200, "%s", reply->body);
    mx_scratch_write(form, reply->body);
    return reply->body;
}

static const mx_program *verify_changed(const char *task, const char *witness, const char *from,
                                        const char *to)
{
    g_autoptr(GString) text = g_string_new(witness);
    cr_assert_eq(g_string_replace(text, from, to, 1), 1);
    mx_scratch_write("changed", text->str);
    return MX_RUN(MX_MOXI, "verify", task, "changed");
}

Test(abstraction, evidence_is_checked_with_monitors_from_the_options)
{
    const char *job =
        submit(reservoir, "interval=level:0..200&interval=level:-5..100&gradient=level:3");
    MX_ASSERT_AT(mx_get(job)->json, "results/0/abstraction/variables",
                 "[{'name': 'level', 'low': '0.0', 'high': '100.0'}]");
    const char *witness = fetch(job, "witness");
    MX_ASSERT_HAS(witness, "steep!level");
    MX_ASSERT_EXIT(MX_RUN(MX_MOXI, "verify", reservoir, "witness"), 0);
    MX_ASSERT_EXIT(verify_changed(reservoir, witness, "level:3", "level:2"), 1);
    MX_ASSERT_EXIT(verify_changed(reservoir, witness, "level:3", "depth:3"), 2);
    fetch(job, "certificate");
    cr_assert_str_eq(TOOL("z3", "-smt2", "certificate")->out, "unsat\nunsat\nunsat\n");
}

Test(abstraction, evidence_says_which_bounds_it_assumes)
{
    const char *task = task_of("", ":input ((|\"u\"| Int))", "(> |\"u\"| 5)");
    const char *job = submit(task, "interval=%22u%22:0..5&assume_bounds=true");
    MX_ASSERT_AT(mx_get(job)->json, "results/0/verdict", "'unreachable'");
    MX_ASSERT_HAS(fetch(job, "certificate"), "rests on assumed bounds: interval \"u\":0..5");
    const char *witness = fetch(job, "witness");
    const mx_program *moxi = MX_RUN(MX_MOXI, "verify", "--json", task, "witness");
    MX_ASSERT_EXIT(moxi, 0);
    MX_ASSERT_HAS(moxi->out, "\"assumes\":\"interval \\\"u\\\":0..5\"");
    MX_ASSERT_EXIT(verify_changed(task, witness, ":assume-bounds true", ""), 1);
    MX_ASSERT_HAS(fetch(submit(task, "interval=%22u%22:0..6&assume_bounds=true"), "vcd"),
                  "rests on assumed bounds");
}

Test(abstraction, bad_bounds_are_refused_by_name)
{
    static const char *const cases[][3] = {
        {"interval", "depth:0..1", "no variable 'depth'"},
        {"interval", "pump:0..1", "'pump' has the sort Bool"},
        {"interval", "level:9..1", "LOW, 9, is above HIGH, 1"},
        {"interval", "level:0..1,level:2..3", "no value"},
        {"interval", "level:0..x", "'x' is not a number"},
        {"interval", "level", "VARIABLE:LOW..HIGH"},
        {"gradient", "level:-1", "cannot be negative"},
        {"gradient", "level:1/0", "divides by zero"},
        {"gradient", "level:1/dt", "no variable or constant 'dt'"},
        {"gradient", "level:1/pump", "'pump' has the sort Bool"},
        {"assume_bounds", "true", "needs an interval or a gradient"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        json_t *problem =
            mx_expect(400, "POST", mx_scratch_format("/v1/jobs?%s=%s", cases[i][0], cases[i][1]),
                      mx_scratch_read(reservoir));
        cr_assert_str_eq(mx_wire_text(problem, "option"), cases[i][0]);
        MX_ASSERT_HAS(mx_wire_text(problem, "detail"), cases[i][2]);
    }
}

Test(abstraction, moxi_tells_each_outcome_in_words)
{
    const char *out = MX_RUN(MX_MOXI, "check", reservoir, "--interval=level:0..100")->out;
    MX_ASSERT_HAS(out,
                  "abstract model: reachable; bounds: proved; counterexample: spurious\n"
                  "  removed: :inv of plant, on line 17\n  removed: :trans of plant, on line 18\n"
                  "  the abstract model's counterexample (NOT A REAL RUN)\n");
    MX_ASSERT_HAS(out, "step 1 breaks :trans of plant, on line 18\n");
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "check", reservoir, "--gradient=level:2")->out,
                  "this run breaks the gradient of level at step 1\n");
}

Test(abstraction, each_report_of_moxi_names_the_assumed_bounds)
{
    const char *proviso = "under the assumed interval u:0..5", *interval = "--interval=u:0..5";
    const char *assume = "--assume_bounds=true", *task = "tasks/task.moxi";
    cr_assert_eq(g_mkdir_with_parents("tasks", 0700), 0);
    mx_scratch_write(task, mx_scratch_read(task_of("", ":input ((u Int))", "(> u 5)")));
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "check", task, interval, assume)->out,
                  "ASSUMING, without proof: interval u:0..5");
    CHECK(0, task, interval, assume);
    MX_ASSERT_HAS(MX_RUN(MX_MOXI, "verify", task, "job.json")->out, proviso);
    const mx_program *batch = MX_RUN(MX_MOXI, "batch", "tasks", interval, assume,
                                     "--journal=journal", "--csv=csv", "--junit=junit");
    MX_ASSERT_HAS(batch->out, "bounds assumed");
    MX_ASSERT_HAS(mx_scratch_read("csv"), proviso);
    MX_ASSERT_HAS(mx_scratch_read("junit"), proviso);
}

Test(abstraction, bounds_that_are_found_can_be_given_back)
{
    const char *task = task_of("",
                               ":input ((u Real)) :output ((x Real) (third Real) (n Int))"
                               " :init (and (= x 0.0) (= n 1)) :inv (= third (/ x 3.0))"
                               " :trans (and (= x' (ite (> x (- 2.0)) (- x 0.05) 0.0))"
                               "             (= n' (+ n 1)))",
                               "(> x 1.0)");
    int input = open(task, O_RDONLY);
    json_t *reply = NULL;
    cr_assert(mx_document_ask("bounds", NULL, NULL, input, NULL, &reply));
    close(input);
    MX_ASSERT_AT(mx_scratch_json(reply), "queries/0/checked", "true");
    MX_ASSERT_AT(reply, "queries/0/variables",
                 "[{'name': 'u', 'sort': 'Real'},"
                 " {'name': 'x', 'sort': 'Real', 'low': '-2.05', 'high': '0'},"
                 " {'name': 'third', 'sort': 'Real', 'low': '-41/60', 'high': '0'},"
                 " {'name': 'n', 'sort': 'Int', 'low': '1'}]");
    CHECK(0, task, "--interval=x:-2.05..0,third:-41/60..0");
}
