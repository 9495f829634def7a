/* Interval analysis: what it finds, and that what it finds is inductive. */
#include "random_system.h"
#include "support.h"

#include "engine/evidence/certify.h"
#include "engine/model/smtlib.h"
#include "engine/pass/extract.h"
#include "engine/pass/intervals/analysis.h"
#include "engine/search/ranged.h"

enum { AMPLE = 1000000 };

/* The invariant as text, which the caller frees. It must pass the certificate check. */
static char *analyse(const char *source, int64_t effort)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[0]);
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, flat, 0);
    safety.goal = MX_FALSE;
    g_auto(mx_problem) problem;
    mx_undo undo = {0};
    mx_extract_problem(&safety, false, &problem, &undo);
    mx_undo_clear(&undo);
    mx_certificate found = {mx_analyse_intervals(&problem, effort, NULL, 0), 1, false};
    GString *text = g_string_new("");
    mx_write_term(text, &(mx_style){.terms = flat->terms, .flat = flat}, found.invariant);
    mx_fault fault = {0};
    cr_assert_eq(mx_certify(&safety, found, &fault), MX_VALID, "%s: %s in\n%s", fault.message,
                 text->str, source);
    return g_string_free(text, FALSE);
}

static char *task_of(const char *system, const char *goal)
{
    return g_strdup_printf("(define-system s %s)(check-system s :reachable (g %s) :query (q (g)))",
                           system, goal);
}

#define INTEGER ":input ((b Bool)) :output ((x Int)) :init (= x 0) :trans "
#define REAL ":input ((b Bool)) :output ((x Real)) :init (= x 0.0) :trans "
#define BYTE ":input ((b Bool)) :output ((x (_ BitVec 8))) :init (= x #x01) :trans "

Test(intervals, are_tight_on_common_shapes)
{
    static const char *const cases[][2] = {
        {INTEGER "(= x' (+ x 1))", "(<= 0 x)"},
        {INTEGER "(= x' (ite (< x 7777) (+ x 1) x))", "(and (<= 0 x) (<= x 7777))"},
        {INTEGER "(= x' (ite (= x 555) 0 (+ x 1)))", "(and (<= 0 x) (<= x 555))"},
        {INTEGER "(= x' (mod (+ x 1) 360))", "(and (<= 0 x) (<= x 359))"},
        {INTEGER "(= x' (- x (ite (> x (- 40)) 3 0)))", "(and (<= (- 42) x) (<= x 0))"},
        {INTEGER "(or (and (= x' (+ x 2)) (< x 99)) (= x' x))", "(and (<= 0 x) (<= x 100))"},
        {INTEGER "(= x' (ite b (+ x 1) (- x 1)))", "true"},
        {INTEGER "(= x' (div x 0))", "true"},
        {REAL "(= x' (ite (< x 2.5) (+ x 0.25) 0.0))", "(and (<= 0.0 x) (<= x (/ 11.0 4.0)))"},
        {BYTE "(= x' (ite (bvult x #xc8) (bvadd x #x01) #x01))",
         "(and (not (bvult x #b00000001)) (not (bvult #b11001000 x)))"},
        {BYTE "(= x' (bvadd x #x01))", "true"},
        {":output ((x Int)) :init (= x 0) :inv (> x 3) :trans (= x' x)", "false"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = task_of(cases[i][0], "false");
        g_autofree char *found = analyse(source, AMPLE);
        cr_expect_str_eq(found, cases[i][1], "%s gives %s", cases[i][0], found);
    }
}

/* Each operator, on operands that cover every sign, zero and a wrap. */
Test(intervals, hold_for_each_operator)
{
    static const struct {
        const char *sort, *order, *ends[5], *terms[16];
    } families[] = {
        {"Int",
         "<=",
         {"(- 7)", "(- 2)", "0", "3", "8"},
         {"(* a b)", "(* a a)", "(div a b)", "(mod a b)", "(abs (- a b))",
          "(ite (distinct a b) a 20)", "(ite (< (* 2 a) (+ b 1)) a b)"}},
        {"Real",
         "<=",
         {"(- 2.5)", "(- 0.5)", "0.0", "0.25", "3.0"},
         {"(* a b)", "(* a a b)", "(/ a b)", "(to_real (to_int a))", "(ite (< (* a b) 1.0) a b)"}},
        {"(_ BitVec 4)",
         "bvule",
         {"#x0", "#x2", "#x7", "#x9", "#xf"},
         {"(bvadd a b)", "(bvsub a b)", "(bvmul a b)", "(bvudiv a b)", "(bvurem a b)", "(bvnot a)",
          "(bvand a b)", "(bvlshr a b)", "(ite (bvslt a b) a #x0)",
          "((_ extract 5 2) (concat a b))", "((_ extract 5 2) ((_ sign_extend 2) a))"}},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned count = 0, bounded = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        const char *sort = families[i].sort, *order = families[i].order;
        const char *const *ends = families[i].ends;
        for (const char *const *term = families[i].terms; *term; term++) {
            for (int round = 0; round < 8; round++, count++) {
                int a = g_rand_int_range(random, 0, 4), b = g_rand_int_range(random, 0, 4);
                g_autofree char *system = g_strdup_printf(
                    ":input ((a %s) (b %s)) :output ((x %s)) :init (= x %s) :trans (= x' %s)"
                    " :inv (and (%s %s a) (%s a %s) (%s %s b) (%s b %s))",
                    sort, sort, sort, ends[2], *term, order, ends[a], order,
                    ends[g_rand_int_range(random, a, 5)], order, ends[b], order,
                    ends[g_rand_int_range(random, b, 5)]);
                g_autofree char *source = task_of(system, "false");
                g_autofree char *found = analyse(source, AMPLE);
                bounded += !g_str_equal(found, "true");
            }
        }
    }
    cr_expect(bounded > count / 2, "%u of %u", bounded, count);
}

Test(intervals, are_inductive_on_random_systems_with_any_effort)
{
    unsigned bounded = 0, count = 300;
    for (guint32 seed = 0; seed < count; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        g_autofree char *found = analyse(system->source->str, seed % 3 ? AMPLE : seed * 8);
        bounded += !g_str_equal(found, "true");
    }
    cr_expect(bounded > count / 4, "%u of %u", bounded, count);
}

Test(intervals, let_induction_prove_what_it_cannot_alone)
{
    g_autofree char *source = task_of(":output ((x Int) (y Int)) :init (= x y 0)"
                                      " :trans (and (= x' (+ x 1)) (= y' (+ y (* x x x))))",
                                      "(< y 0)");
    g_autoptr(json_t) alone = run_engine(source, 0, mx_run_kind_step, 1);
    g_autoptr(json_t) ranged = run_engine(source, 0, mx_run_ranged_kind, 1);
    cr_expect(mx_wire_is(alone, "verdict", "unknown"));
    cr_expect(mx_wire_is(ranged, "verdict", "unreachable"));
}

Test(intervals, keep_induction_right_on_random_systems)
{
    unsigned proved = 0, count = 100;
    for (guint32 seed = 0; seed < count; seed++) {
        g_autoptr(random_system) system = random_system_new(seed, false);
        int length = shortest_trace(system, false);
        g_autoptr(json_t) result =
            run_engine(system->source->str, 0, mx_run_ranged_kind, MAX(length, 8));
        cr_assert_eq(mx_wire_is(result, "verdict", "reachable"), length >= 0, "seed %u", seed);
        proved += mx_wire_is(result, "verdict", "unreachable");
    }
    cr_expect(proved > count / 5, "%u of %u", proved, count);
}
