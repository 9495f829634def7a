/* MoXI to the formats of hardware and back. MOXID_TEST_SEEDS sets how many random systems. */
#include "convert.h"
#include "random_system.h"

#include "engine/search/engines.h"

#include <string.h>

static const char *const routes[][5] = {
    {"btor2", "moxi", "aig", NULL},
    {"aig", "json", "btor2", NULL},
    {"aag", "btor2", "aag", NULL},
};

static void follow_route(const random_system *system, guint32 seed, int length, bool is_fair)
{
    g_autoptr(GString) source = g_string_new(system->source->str);
    for (const char *const *to = routes[seed % G_N_ELEMENTS(routes)]; *to; to++) {
        GString *written = convert(source, *to);
        g_string_free(source, TRUE);
        source = written;
        bool measures = length >= 0 && !is_fair;
        g_autoptr(json_t) result =
            decide(source, 0, measures ? mx_run_bmc : mx_run_ic3, measures ? length : -1);
        cr_assert(mx_wire_is(result, "verdict", length >= 0 ? "reachable" : "unreachable") &&
                      (!measures || trace_length(result) == length),
                  "seed %u as %s is %s\n%s", seed, *to, mx_wire_text(result, "verdict"),
                  system->source->str);
    }
}

static void agree_with_brute_force(bool is_fair, guint32 usual)
{
    const char *wanted = getenv("MOXID_TEST_SEEDS");
    guint32 total = wanted ? (guint32)strtoul(wanted, NULL, 10) : usual, reachable = 0;
    for (guint32 seed = 0; seed < 2 * total; seed += 2) { /* the odd ones have integers */
        g_autoptr(random_system) system = random_system_new(seed, is_fair);
        int length = is_fair ? shortest_lasso(system) : shortest_trace(system, false);
        follow_route(system, seed, length, is_fair);
        reachable += length >= 0;
    }
    cr_expect(reachable > total / 10 && reachable < total * 9 / 10, "%u of %u", reachable, total);
}

Test(round_trips, keep_the_verdict_and_the_shortest_trace)
{
    agree_with_brute_force(false, 150);
}

Test(round_trips, keep_the_verdict_under_fairness)
{
    agree_with_brute_force(true, 90);
}

static void expect_kept(const char *text, const char *expected, const char *targets)
{
    g_autoptr(GString) source = g_string_new(text);
    g_autofree char *own = verdicts(source);
    cr_assert_str_eq(own, expected, "%s", own);
    g_auto(GStrv) names = g_strsplit(targets, " ", 0);
    for (char **to = names; *to; to++) {
        g_autoptr(GString) written = convert(source, *to);
        g_autofree char *kept = verdicts(written);
        cr_expect_str_eq(kept, expected, "as %s: %s", *to, kept);
    }
}

Test(round_trips, no_query_blocks_another)
{
    expect_kept("(declare-const k (_ BitVec 2))"
                "(define-system step :input ((go Bool)) :output ((x (_ BitVec 2)))"
                " :local ((w (_ BitVec 2))) :inv (= w (ite go #b01 #b00))"
                " :init (= x #b00) :trans (= x' (bvadd x w)))"
                "(define-system top :input ((go Bool)) :output ((x (_ BitVec 2)))"
                " :subsys (s (step go x)) :inv (bvule x k))"
                "(define-system stuck :local ((b Bool)) :init b :trans false)"
                "(check-system top :reachable (three (= x #b11)) :reachable (zero (= x #b00))"
                " :assumption (idle (not go)) :assumption (low (distinct x #b01))"
                " :assumption (small (bvult k #b11)) :assumption (still (= x' x))"
                " :current (high (= x #b10)) :reachable (wraps (bvult x' x))"
                " :query (free (three)) :query (idling (three idle)) :query (skips (three low))"
                " :query (bounded (three small)) :query (frozen (three still))"
                " :query (late (three high low)) :query (both (wraps zero)) :query (any ()))"
                "(check-system stuck :reachable (on b) :reachable (off (not b)) :fairness (ever b)"
                " :query (starts (on)) :query (moves (off)) :query (lives (ever)))",
                "free+ idling- skips- bounded- frozen- late+ both+ any+ starts+ moves- lives-",
                "btor2 aig");
}

Test(round_trips, enumerations_get_no_spare_values)
{
    expect_kept("(declare-enum-sort E (a b c)) (declare-const k E)"
                "(define-system s :input ((e E)) :local ((f E) (g E)) :init (= g a)"
                " :trans (distinct f' f))"
                "(check-system s :reachable (r (or (distinct e a b c) (distinct f a b c)"
                " (distinct g a b c) (distinct k a b c))) :reachable (t ((_ is c) g))"
                " :query (spare (r)) :query (last (t)))",
                "spare- last+", "btor2 aig");
}

Test(round_trips, constant_arrays_stand_anywhere)
{
    expect_kept(
        "(define-sort M () (Array (_ BitVec 2) Bool))"
        "(define-system s :input ((v Bool)) :local ((m M) (n M))"
        " :init (and (= m (store ((as const M) false) #b01 true)) (= n ((as const M) true)))"
        " :trans (and (= m' m) (= n' ((as const M) v))))"
        "(check-system s :reachable (a (select m #b10)) :reachable (b (select m #b01))"
        " :reachable (c (distinct (select n #b00) (select n #b11)))"
        " :reachable (d (= n ((as const M) false)))"
        " :query (a (a)) :query (b (b)) :query (c (c)) :query (d (d)))",
        "a- b+ c- d+", "btor2 aig");
}

Test(round_trips, what_the_target_lacks_is_refused)
{
#define TASK(declarations, sort, goal)                                                             \
    declarations "(define-system s :local ((x " sort ")))"                                         \
                 "(check-system s :reachable (r " goal ") :query (q (r)))"
    const char *const cases[][3] = {
        {TASK("", "Int", "true"), "btor2", "Btor2 cannot express this use of Int"},
        {TASK("", "Real", "true"), "aig", "AIGER cannot express this use of Real"},
        {TASK("", "(_ BitVec 2)", "(= (bv2nat x) 1)"), "aag", "Int"},
        {TASK("(declare-sort S 0)", "S", "true"), "btor2", "use of S"},
        {TASK("(declare-datatype D ((d (f Bool))))", "D", "true"), "aig", "use of D"},
        {TASK("(declare-fun f (Bool) Bool)", "Bool", "(f x)"), "btor2", "function 'f'"},
        {TASK("", "(Array (_ BitVec 32) Bool)", "true"), "aig", "too large"},
        {TASK("(declare-enum-sort E (a b c))", "(Array E Bool)", "true"), "btor2", "power of two"},
        {TASK("", "(_ BitVec 16)",
              "(= x (select ((as const (Array (_ BitVec 16) (_ BitVec 16))) x) x))"),
         "btor2", "varies"},
        {"1 sort bitvec 1\n2 sort bitvec 32\n3 sort array 2 2\n4 state 3\n5 zero 1\n6 bad 5", "aig",
         "too large"},
        {"(define-system s)", "btor2", "no query"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) source = g_string_new(cases[i][0]);
        mx_fault fault;
        g_autoptr(GString) written = try_to_convert(source, cases[i][1], &fault);
        cr_expect(!written && strstr(fault.message, cases[i][2]), "%s: %s", cases[i][0],
                  fault.message);
    }
}
