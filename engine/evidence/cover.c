/* One SAT query can show that each step is a command, but it is hard for a large protocol, and
 * false for one whose step fires several actions in turn. So where commands name their actions:
 *
 *   1. Solve the relation for the new state: a function S of the old state and the actions, under
 *      conditions G. Leaving out a condition only widens the relation.
 *   2. Take an action's effect and guard to be S and G with it alone on, and show that the command
 *      does at least that. With no action on, S must change nothing.
 *   3. Show that G allows one action at most, or else peel the actions off: one is the last if S
 *      with it on is its effect on S with it off, and G with it on demands both G with it off and
 *      its guard there. Then turn it off for good, and look for the one before. */
#include "engine/evidence/cover.h"

#include "engine/evidence/reduce.h"
#include "engine/model/sheet.h"
#include "engine/model/walk.h"
#include "engine/solver/smt.h"

typedef struct {
    const mx_guarded *system;
    mx_terms *terms;
    const mx_list *actions;
    mx_list state, conditions; /* S and G */
    mx_list guards;            /* the conditions that hold when no action is on */
    mx_guarded *own;           /* step 2's effects, under `guards` */
    mx_smt *smt;
} argument;

static mx_term all_equal(mx_terms *terms, const mx_guarded *system,
                         const mx_guarded_command *command, const mx_term *values)
{
    g_auto(mx_list) same = {0};
    for (uint32_t i = 0; i < system->variables.count; i++) {
        mx_term variable = system->variables.items[i];
        mx_term value = command ? mx_guarded_value(command, variable) : variable;
        if (value != values[i])
            mx_list_push(&same, mx_binary(terms, MX_EQUAL, value, values[i]));
    }
    return mx_all(terms, &same);
}

static bool is_one_command_each(const mx_guarded *system, mx_term relation, const mx_list *arrivals)
{
    mx_terms *terms = system->terms;
    g_auto(mx_list) ways = {0};
    mx_list_push(&ways, all_equal(terms, system, NULL, arrivals->items));
    for (guint i = 0; i < system->commands->len; i++) {
        const mx_guarded_command *command = mx_guarded_at(system, i);
        mx_list_push(&ways, mx_binary(terms, MX_AND, command->guard,
                                      all_equal(terms, system, command, arrivals->items)));
    }
    return mx_reduce_and_solve(terms, (mx_term[]){relation, mx_negate(terms, mx_any(terms, &ways))},
                               2) == MX_UNSAT;
}

static void open_sheet(const argument *proof, const mx_list *conditions, mx_sheet *sheet)
{
    g_auto(mx_list) roots = {0};
    mx_list_assign(&roots, &proof->state);
    mx_list_append(&roots, conditions->items, conditions->count);
    mx_sheet_init(sheet, proof->terms, &roots, mx_reduce_node);
}

static mx_term read_conjunction(mx_sheet *sheet, const mx_list *conditions)
{
    g_auto(mx_list) values = {0};
    mx_sheet_read(sheet, conditions, &values);
    return mx_all(sheet->terms, &values);
}

static bool implies(const argument *proof, mx_term premise, mx_term conclusion)
{
    return premise == conclusion || conclusion == MX_TRUE ||
           mx_smt_check(proof->smt, (mx_term[]){premise, mx_negate(proof->terms, conclusion)}, 2) ==
               MX_UNSAT;
}

/* Step 2. */
static bool match_commands(argument *proof)
{
    const mx_guarded *system = proof->system;
    g_auto(mx_sheet) sheet;
    g_auto(mx_list) values = {0};
    open_sheet(proof, &proof->conditions, &sheet);
    for (uint32_t i = 0; i < proof->actions->count; i++)
        mx_sheet_set(&sheet, proof->actions->items[i], MX_FALSE);
    mx_sheet_read(&sheet, &proof->conditions, &values);
    for (uint32_t i = 0; i < values.count; i++)
        if (values.items[i] == MX_TRUE)
            mx_list_push(&proof->guards, proof->conditions.items[i]);
    mx_sheet_read(&sheet, &proof->state, &values);
    bool matches = implies(proof, MX_TRUE, all_equal(proof->terms, system, NULL, values.items));
    for (uint32_t i = 0; matches && i < proof->actions->count; i++) {
        const mx_guarded_command *command = mx_guarded_at(system, i);
        mx_sheet_set(&sheet, proof->actions->items[i], MX_TRUE);
        mx_sheet_read(&sheet, &proof->state, &values);
        mx_term guard = read_conjunction(&sheet, &proof->guards);
        mx_guarded_add(proof->own, guard, values.items);
        matches = implies(proof, guard, command->guard) &&
                  implies(proof, guard, all_equal(proof->terms, system, command, values.items));
        mx_sheet_set(&sheet, proof->actions->items[i], MX_FALSE);
    }
    return matches && mx_smt_audit(proof->smt);
}

static bool allows_one_action(const argument *proof)
{
    mx_terms *terms = proof->terms;
    g_auto(mx_map) has_others = {0};
    g_auto(mx_list) formulas = {0};
    g_auto(mx_list) order = {0};
    g_auto(mx_map) seen = {0};
    mx_term any = MX_FALSE, several = MX_FALSE;
    for (uint32_t i = 0; i < proof->actions->count; i++) {
        mx_term action = proof->actions->items[i];
        several = mx_binary(terms, MX_OR, several, mx_binary(terms, MX_AND, any, action));
        any = mx_binary(terms, MX_OR, any, action);
        mx_map_put(&seen, action, action);
    }
    /* The conditions on the actions alone are enough to show it, and far smaller than the rest. */
    for (uint32_t i = 0; i < proof->conditions.count; i++)
        mx_subterms(terms, proof->conditions.items[i], &seen, &order);
    for (uint32_t i = 0; i < order.count; i++) {
        mx_node node = mx_node_of(terms, order.items[i]);
        bool is_other = node.op == MX_VARIABLE || node.op == MX_NEXT;
        for (uint32_t j = 0; j < node.arity; j++)
            is_other |= mx_map_get(&has_others, node.args[j]);
        if (is_other)
            mx_map_put(&has_others, order.items[i], 1);
    }
    mx_list_push(&formulas, several);
    for (uint32_t i = 0; i < proof->conditions.count; i++)
        if (!mx_map_get(&has_others, proof->conditions.items[i]))
            mx_list_push(&formulas, proof->conditions.items[i]);
    return mx_reduce_and_solve(terms, formulas.items, formulas.count) == MX_UNSAT;
}

static bool occurs_among(mx_terms *terms, mx_term needed, mx_term given)
{
    g_auto(mx_list) part = {0};
    g_auto(mx_list) whole = {0};
    mx_conjuncts(terms, needed, &part);
    mx_conjuncts(terms, given, &whole);
    mx_list_sort_unique(&part);
    mx_list_sort_unique(&whole);
    return mx_list_has(&whole, MX_FALSE) || mx_list_is_subset(&part, &whole);
}

/* Leaves the action off if it is the last, and otherwise as it was. */
static bool peel(const argument *proof, mx_sheet *sheet, uint32_t position)
{
    const mx_guarded_command *effect = mx_guarded_at(proof->own, position);
    const mx_list *variables = &proof->system->variables;
    mx_term action = proof->actions->items[position];
    g_auto(mx_list) on = {0};
    g_auto(mx_list) off = {0};
    mx_sheet_set(sheet, action, MX_TRUE);
    mx_sheet_read(sheet, &proof->state, &on);
    mx_term given = read_conjunction(sheet, &proof->guards);
    mx_sheet_set(sheet, action, MX_FALSE);
    mx_sheet_read(sheet, &proof->state, &off);
    g_auto(mx_map) before = {0};
    for (uint32_t i = 0; i < variables->count; i++)
        mx_map_put(&before, variables->items[i], off.items[i]);
    bool is_last = true;
    for (uint32_t i = 0; is_last && i < variables->count; i++)
        is_last = on.items[i] ==
                  mx_reduce(proof->terms, mx_guarded_value(effect, variables->items[i]), &before);
    is_last = is_last &&
              occurs_among(proof->terms,
                           mx_binary(proof->terms, MX_AND, read_conjunction(sheet, &proof->guards),
                                     mx_reduce(proof->terms, effect->guard, &before)),
                           given);
    if (!is_last)
        mx_sheet_set(sheet, action, action);
    return is_last;
}

static bool peel_all(const argument *proof)
{
    g_auto(mx_sheet) sheet;
    g_auto(mx_list) left = {0};
    open_sheet(proof, &proof->guards, &sheet);
    while (left.count < proof->actions->count)
        mx_list_push(&left, left.count);
    for (uint32_t before = 0; left.count != before;) {
        before = left.count;
        for (uint32_t i = left.count; i-- > 0;)
            if (peel(proof, &sheet, left.items[i]))
                mx_list_remove(&left, i);
    }
    return left.count == 0;
}

/* Distinct Boolean variables, none of them part of the state. */
static bool can_be_actions(const mx_guarded *system, const mx_list *actions)
{
    g_auto(mx_list) all = {0};
    mx_list_assign(&all, &system->variables);
    for (uint32_t i = 0; i < actions->count; i++) {
        mx_node node = mx_node_of(system->terms, actions->items[i]);
        if ((node.op != MX_VARIABLE && node.op != MX_NEXT) || node.sort->kind != MX_SORT_BOOL)
            return false;
        mx_list_push(&all, actions->items[i]);
    }
    mx_list_sort_unique(&all);
    return all.count == system->variables.count + actions->count;
}

static bool is_covered_by_actions(const mx_guarded *system, mx_term relation,
                                  const mx_list *arrivals, const mx_list *actions)
{
    g_auto(mx_list) roots = {0};
    g_auto(mx_list) kept = {0};
    mx_list_push(&roots, relation);
    mx_list_append(&roots, arrivals->items, arrivals->count);
    mx_list_assign(&kept, &system->variables);
    mx_list_append(&kept, actions->items, actions->count);
    mx_reduce_by_equations(system->terms, &roots, &kept);
    g_auto(mx_map) seen = {0};
    unsigned features = 0;
    for (uint32_t i = 0; i < roots.count; i++)
        features |= mx_features_of(system->terms, roots.items[i], &seen);

    g_autoptr(mx_context) context = mx_context_new(system->terms);
    g_autoptr(mx_smt) smt = mx_smt_new(context, features);
    g_autoptr(mx_guarded) own = mx_guarded_new(system->terms, &system->variables);
    argument proof = {system,     system->terms,
                      actions,    .own = own,
                      .smt = smt, .state = {roots.items + 1, arrivals->count, arrivals->count}};
    mx_conjuncts(system->terms, roots.items[0], &proof.conditions);
    bool is_covered = match_commands(&proof) && (allows_one_action(&proof) || peel_all(&proof));
    mx_list_clear(&proof.conditions);
    mx_list_clear(&proof.guards);
    return is_covered;
}

bool mx_commands_cover(const mx_guarded *system, mx_term relation, const mx_list *arrivals,
                       const mx_list *actions)
{
    return (actions->count && can_be_actions(system, actions) &&
            is_covered_by_actions(system, relation, arrivals, actions)) ||
           is_one_command_each(system, relation, arrivals);
}
