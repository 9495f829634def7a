/* The backend for solvers in another process: on cvc5, and on replies as other solvers give them.
 */
#include "random_protocol.h"
#include "random_system.h"
#include "support.h"

#include "engine/model/smtlib.h"
#include "engine/run/solvers.h"
#include "engine/solver/ledger.h"

#include <sys/socket.h>
#include <unistd.h>

TestSuite(solver_process, .timeout = 120);

static const char *replies;

/* Says `replies`, whatever it is told. */
static int start_parrot(const mx_solver *solver G_GNUC_UNUSED)
{
    int ends[2];
    cr_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    cr_assert(write(ends[1], replies, strlen(replies)) == (ssize_t)strlen(replies));
    close(ends[1]);
    return ends[0];
}

static const mx_solver parrot = {"parrot", start_parrot};

/* The value of a variable of `sort`, where the solver spells it so; or "none". */
static char *value_from(const char *sort, const char *spelling)
{
    g_autofree char *source = g_strdup_printf(
        "(declare-sort U 0) (declare-const x %s) (define-system s) (check-system s)", sort);
    g_autofree char *text = g_strdup_printf("success\nsat\n((x %s))\n", spelling);
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    mx_terms *terms = task.script->terms;
    mx_term x = read_term(&task, "x");
    replies = text;
    mx_smt_choose(NULL, &parrot);
    g_autoptr(mx_context) context = mx_context_new(terms);
    g_autoptr(mx_smt) smt = mx_smt_new(context, 0);
    mx_smt_assert(smt, mx_binary(terms, MX_EQUAL, x, x));
    cr_assert_eq(mx_smt_check(smt, NULL, 0), MX_SAT);
    mx_term value = mx_smt_value(smt, x);
    GString *out = g_string_new(value ? "" : "none");
    if (value)
        mx_write_value(out, terms, value);
    return g_string_free(out, FALSE);
}

Test(solver_process, reads_each_spelling_of_a_value)
{
    static const char *const cases[][3] = {
        {"Bool", "true", "true"},
        {"Int", "(- 18446744073709551617)", "(- 18446744073709551617)"},
        {"Real", "(/ (- 1) 3)", "(- (/ 1.0 3.0))"},
        {"Real", "(- ; a comment )\r\n (/ 1.0 3.0))", "(- (/ 1.0 3.0))"},
        {"Real", "2.50", "(/ 5.0 2.0)"},
        {"(_ BitVec 8)", "#xa5", "#b10100101"},
        {"(_ BitVec 4)", "(_ bv10 4)", "#b1010"},
        {"U", "(as |@an (element)| U)", "(as @1 U)"},
        {"(Array Int Int)",
         "(let ((a!1 (store ((as const (Array Int Int)) 7) 2 1))) (store (store a!1 1 7) 2 5))",
         "(store ((as const (Array Int Int)) 7) 2 5)"},
        {"Bool", "1", "none"},
        {"Int", "1.5", "none"},
        {"Real", "(/ 1 0)", "none"},
        {"Real", "(root-obj (+ (^ x 2) (- 2)) 1)", "none"},
        {"(_ BitVec 4)", "#b12", "none"},
        {"(Array Int Int)", "(lambda ((i Int)) i)", "none"},
        {"(Array Int Int)", "(let ((a (store a 1 1))) a)", "none"},
        {"Int", "(let ((a (- a))) a)", "none"},
        {"Int", "(((", "none"},
        {"Int", "", "none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *value = value_from(cases[i][0], cases[i][1]);
        cr_expect_str_eq(value, cases[i][2], "%s gave %s", cases[i][1], value);
    }
}

Test(solver_process, believes_nothing_after_a_surprise)
{
    static const char *const cases[][2] = {
        {"(error \"no \"\"such\"\" sort\nin line 2\")\nunsat\nunsat\n", "parrot: no \"such\" sort"},
        {"unsupported\nunsat\nunsat\n", "parrot: it replied 'unsupported'"},
        {"unsatisfied\nunsat\n", "parrot: it replied 'unsatisfied'"},
        {"unsat", "parrot: it ended without an answer"},
    };
    mx_terms *terms = mx_terms_new();
    mx_context *context = mx_context_new(terms);
    mx_smt_choose(NULL, &parrot);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(mx_smt) smt = mx_smt_new(context, 0);
        replies = cases[i][0];
        cr_expect_eq(mx_smt_check(smt, NULL, 0), MX_UNKNOWN);
        cr_expect_eq(mx_smt_check(smt, NULL, 0), MX_UNKNOWN);
        cr_expect_str_eq(mx_ledger_failure(), cases[i][1]);
    }
    mx_context_free(context);
    mx_terms_free(terms);
}

static void assert_solvers(const json_t *result, const char *duty, const char *expected)
{
    g_autofree char *names =
        json_dumps(json_object_get(json_object_get(result, "solvers"), duty), 0);
    cr_assert_str_eq(names, expected);
}

static void agree_with_brute_force(void (*run)(mx_search *search), guint32 first, guint32 count)
{
    guint32 proofs = 0, traces = 0;
    cr_assert_eq(mx_solvers_choose("cvc5", NULL), 0);
    for (guint32 seed = first; seed < first + count; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        int length = shortest_trace(system, false);
        g_autoptr(json_t) result =
            run_engine(system->source->str, 0, run, run == mx_run_kind ? MAX(length, 6) : -1);
        if (length < 0 && mx_wire_is(result, "reason", "bound"))
            continue;
        cr_assert(mx_wire_is(result, "verdict", length < 0 ? "unreachable" : "reachable"),
                  "seed %u: %s\n%s", seed, mx_wire_text(result, "detail"), system->source->str);
        cr_assert(length < 0 || run != mx_run_kind || trace_length(result) == length);
        assert_solvers(result, "check", length < 0 ? "[\"cvc5\"]" : "[]");
        proofs += length < 0;
        traces += length >= 0;
    }
    cr_expect(proofs > count / 5 && traces > count / 5, "%u and %u", proofs, traces);
}

Test(solver_process, kind_on_cvc5_agrees_with_brute_force)
{
    agree_with_brute_force(mx_run_kind, 0, 30);
}

Test(solver_process, ic3_on_cvc5_agrees_with_brute_force)
{
    agree_with_brute_force(mx_run_ic3, 30, 30);
}

Test(solver_process, a_set_of_states_counts_only_as_a_formula)
{
    g_autoptr(random_protocol) protocol = NULL;
    for (guint32 seed = 0; !protocol || protocol->distance >= 0; seed++) {
        g_clear_pointer(&protocol, random_protocol_free);
        protocol = random_protocol_new(seed, ONE_AT_A_TIME);
    }
    cr_assert_eq(mx_solvers_choose(NULL, "cvc5"), 0);
    mx_attempt attempt = {.run = mx_run_explicit, .bound = -1};
    g_autoptr(json_t) folded = run_attempt(protocol->source->str, 0, attempt, false);
    cr_assert(mx_wire_is(folded, "verdict", "unreachable"));
    assert_solvers(folded, "check", "[\"cvc5\"]");

    attempt.means.never_folds = true;
    g_autoptr(json_t) listed = run_attempt(protocol->source->str, 0, attempt, false);
    cr_assert(mx_wire_is(listed, "verdict", "unknown") &&
              mx_wire_is(listed, "reason", "unchecked"));
    cr_assert(mx_wire_is(listed, "claimed", "unreachable"));
}
