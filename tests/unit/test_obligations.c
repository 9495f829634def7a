/* The standalone script must fail where mx_certify does, and nowhere else. */
#include "support.h"

#include "engine/write/obligations.h"

#include <z3.h>

static void expect_answers(const char *source, const char *invariant, uint32_t k, bool simple_path,
                           const char *expected)
{
    g_auto(mx_task) task = {0};
    read_task(&task, source);
    g_autoptr(mx_flat) flat = mx_flat_new(task.script, task.script->queries->pdata[0]);
    g_auto(mx_safety) safety;
    mx_safety_init(&safety, flat, 0);
    g_autoptr(GString) script = g_string_new("");
    mx_certificate certificate = {read_term(&task, invariant), k, simple_path};
    if (!mx_write_obligations(script, flat, &safety, certificate, &task.fault)) {
        cr_expect_str_eq(task.fault.message, expected);
        return;
    }
    Z3_config config = Z3_mk_config();
    Z3_context z3 = Z3_mk_context(config);
    g_autofree char *answers = g_strdup(Z3_eval_smtlib2_string(z3, script->str));
    cr_expect_str_eq(g_strchomp(g_strdelimit(answers, "\n", ' ')), expected, "%s: %s", invariant,
                     answers);
    Z3_del_context(z3);
    Z3_del_config(config);
}

Test(obligations, each_can_fail)
{
    const char *source = "(define-system s :output ((x Int)) :init (= x 0) :trans (= x' (+ x 2)))"
                         "(check-system s :reachable (r (< x 0)) :query (q (r)))";
    expect_answers(source, "(>= x 0)", 1, false, "unsat unsat unsat");
    expect_answers(source, "(>= x (- 1))", 1, false, "sat unsat unsat");
    expect_answers(source, "(> x 0)", 1, false, "unsat sat unsat");
    expect_answers(source, "(<= 0 x 4)", 3, false, "unsat unsat sat");
    expect_answers(source, "(<= 0 x 4)", 4, false, "unsat sat unsat");
    expect_answers(source, "(> (to_real x) (root-obj (+ (^ x 2) (- 2)) 1))", 1, false,
                   "the invariant holds a value that SMT-LIB cannot write");
}

Test(obligations, a_run_shorter_than_k_counts)
{
    expect_answers("(define-system s :output ((x Int)) :init (= x 0) :trans (and (= x 0) (= x' 1)))"
                   "(check-system s :reachable (r (= x 1)) :query (q (r)))",
                   "(distinct x 1)", 3, false, "unsat sat unsat");
}

Test(obligations, simple_paths_leave_out_stuttering)
{
    const char *source = "(define-system s :output ((x (_ BitVec 2))) :init (= x #b00)"
                         " :trans (or (= x' x) (and (= x #b01) (= x' #b10))))"
                         "(check-system s :reachable (r (= x #b10)) :query (q (r)))";
    expect_answers(source, "(distinct x #b10)", 2, false, "unsat unsat sat");
    expect_answers(source, "(distinct x #b10)", 2, true, "unsat unsat unsat");
}

Test(obligations, no_lasso_is_no_proof_over_infinite_state)
{
    expect_answers("(define-system s :output ((x Int)) :trans (> x' x))"
                   "(check-system s :fairness (f true) :query (q (f)))",
                   "true", 1, false, "with infinitely many states, a certificate needs rounds");
}
