#include "engine/evidence/certify.h"

#include "engine/evidence/premises.h"
#include "engine/evidence/row.h"
#include "engine/model/walk.h"

/* Appends formulas whose conjunction is `formula`: its conjuncts, with `a or (b and c)` as `a or b`
 * and `a or c`. */
static void split(mx_terms *terms, mx_term formula, mx_list *parts)
{
    g_auto(mx_list) conjuncts = {0};
    mx_conjuncts(terms, formula, &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++) {
        mx_node node = mx_node_of(terms, conjuncts.items[i]);
        uint32_t first = parts->count;
        if (node.op != MX_OR || node.arity != 2) {
            mx_list_push(parts, conjuncts.items[i]);
            continue;
        }
        mx_conjuncts(terms, node.args[1], parts);
        for (uint32_t j = first; j < parts->count; j++)
            parts->items[j] = mx_binary(terms, MX_OR, node.args[0], parts->items[j]);
    }
}

/* Looks for a model in which `formula` is false, a conjunct at a time: many small queries are far
 * easier than one large one. What has been shown stays asserted. */
static mx_answer refute(mx_premises *given, mx_term formula, uint32_t state)
{
    g_auto(mx_list) conjuncts = {0};
    split(given->terms, formula, &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++) {
        mx_answer answer =
            mx_premises_allow(given, mx_negate(given->terms, conjuncts.items[i]), state);
        if (answer != MX_UNSAT)
            return answer;
        mx_premises_add(given, conjuncts.items[i], state);
    }
    return MX_UNSAT;
}

static mx_answer refute_goal(mx_premises *given, const mx_row *row, bool simple_path G_GNUC_UNUSED)
{
    mx_premises_add(given, row->states[0].inv, 0);
    mx_premises_add(given, row->states[0].invariant, 0);
    return mx_premises_allow(given, row->safety->goal, 0);
}

/* A run may stop early, so each depth is asked before the transition to the next is required. */
static mx_answer refute_base(mx_premises *given, const mx_row *row, bool simple_path G_GNUC_UNUSED)
{
    mx_answer answer = MX_UNSAT;
    for (uint32_t i = 0; i < row->k && answer == MX_UNSAT; i++) {
        mx_term invariant = row->states[i].invariant;
        mx_premises_add(given, i == 0 ? row->safety->init : row->states[i - 1].trans,
                        i == 0 ? 0 : i - 1);
        mx_premises_add(given, row->states[i].inv, i);
        /* Each conjunct may need its own few of the nonlinear premises. */
        answer = given->linear ? refute(given, invariant, i)
                               : mx_premises_allow(given, mx_negate(given->terms, invariant), i);
        mx_premises_add(given, invariant, i);
    }
    return answer;
}

static mx_answer refute_step(mx_premises *given, const mx_row *row, bool simple_path)
{
    for (uint32_t i = 0; i <= row->k; i++) {
        mx_premises_add(given, row->states[i].inv, i);
        for (uint32_t j = 0; simple_path && j < i; j++)
            mx_premises_add(given, mx_row_differ(row, j, i), j);
        if (i < row->k) {
            mx_premises_add(given, row->states[i].invariant, i);
            mx_premises_add(given, row->states[i].trans, i);
        }
    }
    return refute(given, row->states[row->k].invariant, row->k);
}

static const struct {
    const char *name;
    const char *failure;
    mx_answer (*refute)(mx_premises *given, const mx_row *row, bool simple_path);
} obligations[] = {
    {"goal", "a state meets both the invariant and the goal", refute_goal},
    {"base", "the invariant is false in one of the first k states of a run", refute_base},
    {"step", "the invariant can be false after k states in which it holds", refute_step},
};

/* Any other variable would stay the same from state to state without the system saying so. */
static bool is_about_one_state(const mx_safety *safety, mx_term invariant)
{
    g_auto(mx_map) known = {0};
    g_auto(mx_list) others = {0};
    for (uint32_t i = 0; i < safety->variables.count; i++)
        mx_map_put(&known, safety->variables.items[i], 1);
    mx_variables(safety->terms, invariant, &known, &others);
    for (uint32_t i = 0; i < others.count; i++)
        if (!mx_has(safety->terms, others.items[i], MX_HAS_RIGID))
            return false;
    return mx_sort_of(safety->terms, invariant)->kind == MX_SORT_BOOL;
}

mx_finding mx_certify(const mx_safety *safety, mx_certificate certificate, mx_fault *fault)
{
    if (!safety->proofs_count) {
        mx_fault_set(fault, 0,
                     "the system has infinitely many states, so a fair run need not be a lasso");
        return MX_INVALID;
    }
    if (certificate.k == 0 || !is_about_one_state(safety, certificate.invariant)) {
        mx_fault_set(fault, 0,
                     "a certificate needs a k of 1 or more and a formula about one state");
        return MX_INVALID;
    }
    g_auto(mx_list) roots = {0};
    mx_list_append(
        &roots,
        (mx_term[]){safety->init, safety->inv, safety->trans, safety->goal, certificate.invariant},
        5);
    mx_list_append(&roots, safety->variables.items,
                   certificate.simple_path ? safety->variables.count : 0);
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (uint32_t i = 0; i < roots.count; i++)
        features |= mx_features_of(safety->terms, roots.items[i], &seen);

    g_autoptr(mx_context) context = mx_context_new(safety->terms);
    g_auto(mx_row) row;
    mx_row_init(&row, safety, certificate);
    for (size_t i = 0; i < G_N_ELEMENTS(obligations); i++) {
        g_auto(mx_premises) given;
        mx_premises_init(&given, context, safety->terms, features);
        mx_answer answer = obligations[i].refute(&given, &row, certificate.simple_path);
        if (answer == MX_UNSAT && mx_smt_audit(given.all))
            continue;
        mx_fault_set(fault, 0, "the %s obligation %s: %s", obligations[i].name,
                     answer == MX_SAT ? "fails" : "is open",
                     answer == MX_SAT ? obligations[i].failure : "the solver could not decide it");
        return answer == MX_SAT ? MX_INVALID : MX_UNCHECKED;
    }
    return MX_VALID;
}
