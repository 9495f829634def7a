/* The engines that leave large arrays out. run_engine fails a test on any wrong evidence. */
#include "support.h"

static void (*const engines[])(mx_search *) = {mx_run_forgetful_bmc, mx_run_forgetful_kind,
                                               mx_run_forgetful_ic3};

/* x moves by one of two amounts, as a cell of a memory says, and is itself written there. */
static char *random_task(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int n[6];
    for (size_t i = 0; i < G_N_ELEMENTS(n); i++)
        n[i] = g_rand_int_range(random, 0, 8);
    return g_strdup_printf(
        "(define-sort M () (Array (_ BitVec 16) (_ BitVec 3)))"
        "(define-system s :input ((write Bool) (at (_ BitVec 16))) :output ((x (_ BitVec 3)) (m M))"
        " :init (and (= x #b000) %s) :trans (and (= m' (ite write (store m at x) m))"
        " (= x' (bvadd x (ite (= (select m at) (_ bv%d 3)) (_ bv%d 3) (_ bv%d 3))))))"
        "(check-system s :reachable (g (and (= x (_ bv%d 3)) %s)) :query (q (g)))",
        n[0] % 2 ? "true" : "(= m ((as const M) #b000))", n[1], n[2], n[3] & 6, n[4],
        n[5] % 2 ? "true" : "(= (select m #x0001) #b010)");
}

Test(forgetful, answers_agree_with_a_search_of_the_whole)
{
    int traces = 0, proofs = 0, open = 0;
    for (guint32 seed = 0; seed < 45; seed++) {
        g_autofree char *source = random_task(seed);
        g_autoptr(json_t) result = run_engine(source, 0, engines[seed % 3], 9);
        g_autoptr(json_t) whole = run_engine(source, 0, mx_run_bmc, 4);
        if (mx_wire_is(whole, "verdict", "reachable"))
            cr_assert(!mx_wire_is(result, "verdict", "unreachable") &&
                          mx_wire_integer(result, "safe_depth") < trace_length(whole),
                      "%s", source);
        traces += mx_wire_is(result, "verdict", "reachable");
        proofs += mx_wire_is(result, "verdict", "unreachable");
        open += mx_wire_is(result, "reason", "incomplete");
    }
    cr_expect(traces >= 5 && proofs >= 5 && open >= 5, "%d, %d and %d", traces, proofs, open);
}
