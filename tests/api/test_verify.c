/* moxi verify on witnesses that moxid did not write. */
#include "tests/api/support/program.h"

MX_SUITE(verify);

/* x goes 0, 2, 4, ... while `on`, and an instance remembers its last value. */
static const char *const task =
    "(declare-const k Int) (declare-fun f (Int) Int)\n"
    "(define-system delay :input ((i Int)) :local ((last Int)) :trans (= last' i))\n"
    "(define-system s :input ((on Bool)) :output ((x Int)) :subsys (d (delay x))\n"
    " :init (= x 0)\n"
    " :trans (= x' (ite on (+ x 2) x)))\n"
    "(check-system s :reachable (r (= x 2)) :reachable (n (< x 0)) :reachable (m (= (f x) k))\n"
    " :fairness (moving on) :fairness (idle (not on))\n"
    " :query (two (r)) :query (negative (n)) :query (match (m)) :query (rests (idle))\n"
    " :query (runs (moving)))\n";

static void expect(const char *witness, int code, const char *message)
{
    mx_scratch_write("task", task);
    mx_scratch_write("witness", witness);
    const mx_program *moxi = MX_RUN(MX_MOXI, "verify", "task", "witness");
    cr_assert_eq(moxi->code, code, "%s\n%s%s", witness, moxi->out, moxi->err);
    MX_ASSERT_HAS(code == 2 ? moxi->err : moxi->out, message);
}

#define MODEL "(define-fun k () Int 3) (define-fun f ((a Int)) Int (+ a 3))"
#define START "(0 (on true) (x 0) (d.last 0))"

/* The trails p and l are the trace's prefix and lasso. */
static const char *trace(const char *query, const char *model, const char *rest)
{
    return mx_scratch_format("(check-system-response :query (%s :result sat :model m :trace t)\n"
                             " :model (m (%s))\n :trace (t :prefix p%s)\n%s)",
                             query, model, strstr(rest, "(l ") ? " :lasso l" : "", rest);
}

static const char *proof(const char *query, const char *certificate)
{
    return mx_scratch_format("(check-system-response :query (%s :result unsat :certificate c)\n"
                             ":certificate (c %s))",
                             query, certificate);
}

Test(verify, names_the_step_that_fails)
{
    expect(
        trace("two", MODEL, ":trail (p (" START "(1 (on true) (x (+ 1 1)) (d.last 0) (r true))))"),
        0, "task: s: two: reachable: valid\ntask: s: negative: not answered\n");
    expect(
        trace("two", MODEL, ":trail (p (" START "(1 (on true) (x 3) (d.last 0))))"), 1,
        "task:5:9: s: two: reachable: invalid: the transition from state 0 breaks :trans of s\n");
    expect(trace("two", MODEL, ":trail (p (" START "(1 (on true) (x 2) (d.last 1))))"), 1,
           "breaks :trans of instance d\n");
    expect(trace("two", MODEL, ":trail (p (" START "))"), 1, ":reachable r holds nowhere");
    expect(trace("two", MODEL, ":trail (p ())"), 1, "the trace has no state");
}

Test(verify, takes_functions_from_the_model)
{
    expect(trace("match", MODEL, ":trail (p (" START "))"), 0, "match: reachable: valid\n");
    expect(trace("match", "(define-fun k () Int 0) (define-fun f ((a Int)) Int (+ a 3))",
                 ":trail (p (" START "))"),
           1, ":reachable m holds nowhere");
}

Test(verify, closes_a_lasso)
{
    const char *resting = ":trail (p (" START "(1 (on false) (x 2) (d.last 0))))"
                          ":trail (l ((2 (on false) (x 2) (d.last 2))))";
    expect(trace("rests", MODEL, resting), 0, "rests: reachable: valid\n");
    expect(trace("runs", MODEL, resting), 1, ":fairness moving holds nowhere in the loop");
    expect(trace("runs", MODEL, ":trail (p ()) :trail (l (" START "))"), 1,
           "the transition from state 0 breaks");
    expect(trace("runs", MODEL, ":trail (p (" START ")) :trail (l ())"), 1,
           "no state 1 to loop to");
    expect(trace("runs", "", ":trail (p (" START "))"), 1, "needs a trace that loops");
}

Test(verify, fills_in_what_the_reference_tools_leave_out)
{
    const char *form =
        "\xef\xbb\xbf(check-system-response s\r\n:query (%s :result sat :trace t)\r\n"
        ":trace (t :prefix p)\r\n:trail (p (0 (on #b1) (x 0)) (1 (on #b0) (x %d))))";
    expect(mx_scratch_format(form, "two", 2), 0, "two: reachable: valid (values filled in: 4)\n");
    expect(mx_scratch_format(form, "match", 2), 0, "match: reachable: valid");
    expect(mx_scratch_format(form, "two", 4), 1, "invalid: state 1 breaks the system");
    expect(mx_scratch_format(form, "negative", 2), 1, "invalid: a condition holds nowhere");
    expect(trace("rests", "", ":trail (p ((0 (on true)) (1))) :trail (l ((0)))"), 0, ": valid");
    expect(trace("runs", "", ":trail (p ((0 (on true)) (1))) :trail (l ((0)))"), 1, ": invalid");
}

Test(verify, compact_states_keep_earlier_values)
{
    const char *trail = ":trail (p (" START "(1 (x 2)) (2 (d.last 2))))";
    expect(trace("two", MODEL, trail), 0, "values filled in: 4");
    expect(trace("two", MODEL, mx_scratch_format("%s :verbosity compact", trail)), 1,
           "the transition from state 1 breaks :trans of s");
}

Test(verify, names_the_obligation_that_fails)
{
    expect(proof("negative", ":inv (>= x 0) :k 1"), 0, "negative: unreachable: valid\n");
    expect(proof("negative", ":inv true"), 1, "invalid: the goal obligation fails");
    expect(proof("negative", ":inv (> x 0)"), 1, "invalid: the base obligation fails");
    expect(proof("negative", ":inv (<= 0 x 9) :k 2"), 1, "invalid: the step obligation fails");
    /* No lasso exists, yet the run that keeps moving is fair. */
    expect(proof("runs", ":inv (=> |loop!started| (ite |fair!moving| (> x |saved!x|) (>= x "
                         "|saved!x|)))"),
           1, "infinitely many states");
}

Test(verify, succeeds_only_if_something_was_shown)
{
    expect("(check-system-response :query (two :result unknown))", 3, "s: two: unknown\n");
    expect("(check-system-response :query (two :result unsat))", 3,
           "unchecked: it comes with no certificate");
    expect("{\"results\": []}", 3, "two: not answered");
    expect(mx_scratch_format("%s (check-system-response :query (two :result sat))",
                             proof("negative", ":inv (>= x 0)")),
           3, "unchecked: it comes with no trace");
}

Test(verify, points_at_what_it_cannot_read)
{
    const char *const cases[][2] = {
        {"(check-system-response", "witness:1:1: this '(' is still open"},
        {"(check-system s)", "witness:1:1: expected (check-system-response ...)"},
        {"(check-system-response :query (two :result true))", ":1:44: expected a :result of sat"},
        {"(check-system-response :query (three :result sat))", ":1:32: the task has no query"},
        {"(check-system-response delay :query (two :result sat))", "of the system delay"},
        {"(check-system-response :query (two :result sat :index 9))", "at this :index"},
        {"(check-system-response :query (two :result sat) :query (two :result unsat))",
         "answered twice"},
        {"(check-system-response :query (two :result unsat :proof long))",
         ":1:57: a :proof is exhaustive"},
        {"{\"results\": [{\"index\": 0, \"system\": \"s\", \"query\": \"two\",\n"
         "\"verdict\": \"unreachable\", \"certificate\": {\"kind\": []}}]}",
         ":2:51: a certificate's kind is exhaustive"},
        {"(check-system-response :verbosity loud)", "full or compact"},
        {"(check-system-response :proof (p))", "expected one of :query :trace"},
        {trace("two", "", ""), "witness:3:20: this response has no :trail p"},
        {trace("two", "", ":trail (p ((0 (y 1))))"), ":4:16: the system 's' has no variable 'y'"},
        {trace("two", "", ":trail (p ((0 (x true))))"), ":4:18: sort mismatch: expected Int"},
        {trace("two", "", ":trail (p ((0 (x k))))"), "expected a value of sort Int"},
        {trace("two", "", ":trail (p ((0 (x (div 1 0)))))"), "expected a value of sort Int"},
        {trace("two", "", ":trail (p ((0 (x 0) (x 1))))"), "'x' has two values"},
        {trace("two", "", ":trail (p ((0) (2)))"), "expected state 1 here"},
        {trace("two", "(define-fun j () Int 1)", ""), "the task declares no constant 'j'"},
        {trace("two", "(define-fun f ((a Int)) Bool true)", ""), "no function 'f' of these sorts"},
        {trace("two", "(define-fun f ((a Int)) Int (f a))", ""), "cannot use declared"},
        {proof("two", ":k 1"), "this certificate has no :inv"},
        {proof("two", ":inv (> x' x)"), "witness:2:25: x' is primed"},
        {proof("two", ":inv (> y 0)"), "unknown symbol 'y'"},
        {proof("two", ":inv true :k 0"), "k is a whole number from 1 to 65536"},
        {proof("two", ":inv true :k 4294967295"), "k is a whole number from 1 to 65536"},
        {proof("runs", ":inv true :rounds 4097"), "rounds is a whole number from 0 to 4096"},
        {"[]", "witness:1:1: expected a job"},
        {"{\"results\": [\n {}]}", "witness:2:2: expected an object with the key \"verdict\""},
        {"{\"results\": [1,]}", "invalid JSON"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect(cases[i][0], 2, cases[i][1]);
}

static const char *job(const char *options, int index, const char *value, int reached)
{
    char *text = g_strdup_printf(
        "{'options': {%s}, 'results': [{'index': %d, 'system': 's', 'query': 'match',"
        " 'verdict': 'reachable', 'trace': {'constants': {'k': '0'}, 'reached': {'m': %d},"
        " 'functions': ['(define-fun f ((a Int)) Int a)'],\n"
        "'states': [{'x': %s, 'on': 'true', 'd.last': '0'}]}}]}",
        options, index, reached, value);
    return mx_scratch_keep(g_strdelimit(text, "'", '"'), g_free);
}

Test(verify, follows_a_job_and_its_options)
{
    expect(job("", 2, "'0'", 0), 0, "match: reachable: valid\n");
    expect(job("'query': 'match'", 0, "'0'", 0), 0, "match: reachable: valid\n");
    expect(job("'semantics': 'strict'", 2, "'0'", 0), 1, "needs a successor");
    expect(job("", 2, "'0'", 1), 1, ":reachable m first holds at step 0, not 1");
    expect(job("", 0, "'0'", 0), 2, "no query 'match' of the system 's' at index 0");
    expect(job("", 2, "0", 0), 2, "witness:2:18: expected a string");
    expect(job("", 2, "'0 1'", 0), 2, "witness:2:18: expected one SMT-LIB term");
    expect(job("", 2, "'(+ 1'", 0), 2, "witness:2:18: this '(' is still open");
}
