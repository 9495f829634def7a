/* An instance goes whole, with those inside it, if it outputs a banded variable and nothing else
 * that is used. Elsewhere a variable loses its definition in the instance that owns it:
 *
 *   - the conjuncts of :trans that constrain its next value and no other's, and the equations for
 *     its next value inside other conjuncts;
 *   - failing an equation there, its equations in :inv;
 *   - failing those, the equations that have it on the right of another variable. */
#include "engine/abstract/removal.h"

#include "engine/abstract/places.h"
#include "engine/model/walk.h"
#include "engine/pass/simplify.h"

typedef struct {
    const mx_task *task;
    mx_flat *flat;
    mx_terms *terms;
    mx_map banded;
    GArray *removed;

    /* Of the scope at hand, as sets of variables. */
    mx_map owned; /* the banded ones that it may define */
    mx_map inputs;
    mx_map
        defined; /* those that have lost an equation, with the number of the sweep that took it */
} surgery;

/* One pass over one attribute. */
typedef struct {
    uint32_t number;
    mx_attribute attribute;
    bool takes_copies; /* equations `y = x`, as definitions of x */
} sweep;

static const mx_scope *scope_at(const mx_flat *flat, uint32_t scope)
{
    return &g_array_index(flat->scopes, mx_scope, scope);
}

static mx_list outputs_of(const mx_scope *scope)
{
    const uint32_t *counts = scope->system->role_count;
    return (mx_list){(mx_term *)scope->variables + counts[MX_INPUT], counts[MX_OUTPUT], 0};
}

/* The scopes inside `scope` are those that follow it, up to this one. */
static uint32_t end_of(const mx_flat *flat, uint32_t scope)
{
    uint32_t end = scope + 1;
    while (end < flat->scopes->len && scope_at(flat, end)->parent >= scope)
        end++;
    return end;
}

/* Fills `seen` with the terms that formulas outside the scopes from `first` to `end` mention. */
static void find_uses(const mx_flat *flat, uint32_t first, uint32_t end, mx_map *seen)
{
    g_auto(mx_list) found = {0};
    const GArray *parts[] = {flat->init, flat->inv, flat->trans, flat->goals, flat->fairness};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (guint j = 0; j < parts[i]->len; j++) {
            const mx_conjunct *conjunct = mx_conjunct_at(parts[i], j);
            if (conjunct->scope < first || conjunct->scope >= end)
                mx_subterms(flat->terms, conjunct->formula.term, seen, &found);
        }
    }
    for (guint i = 0; i < flat->bands->len; i++)
        mx_subterms(flat->terms, mx_band_at(flat, i)->gentle, seen, &found);
}

static bool goes_whole(const surgery *cut, uint32_t scope)
{
    mx_list outputs = outputs_of(scope_at(cut->flat, scope));
    bool has_banded = false;
    for (uint32_t i = 0; i < outputs.count; i++)
        has_banded |= mx_map_get(&cut->banded, outputs.items[i]);
    if (!has_banded)
        return false;
    g_auto(mx_map) used = {0};
    find_uses(cut->flat, scope, end_of(cut->flat, scope), &used);
    for (uint32_t i = 0; i < outputs.count; i++) {
        mx_term output = outputs.items[i];
        if (!mx_map_get(&cut->banded, output) &&
            (mx_map_get(&used, output) || mx_map_get(&used, mx_next(cut->terms, output))))
            return false;
    }
    return true;
}

/* NULL if the scope has no such attribute. */
static mx_formula *formula_of(const mx_flat *flat, uint32_t scope, mx_attribute attribute)
{
    GArray *home = attribute == MX_TRANS ? flat->trans : flat->inv;
    for (guint i = 0; i < home->len; i++) {
        mx_conjunct *conjunct = &g_array_index(home, mx_conjunct, i);
        if (conjunct->scope == scope && conjunct->formula.attribute == attribute)
            return &conjunct->formula;
    }
    return NULL;
}

static void note(surgery *cut, mx_removal removal)
{
    g_array_append_val(cut->removed, removal);
}

static void drop_whole(surgery *cut, GArray *home, const bool *is_gone)
{
    for (guint i = 0; i < home->len; i++) {
        mx_conjunct *conjunct = &g_array_index(home, mx_conjunct, i);
        if (!is_gone[conjunct->scope])
            continue;
        note(cut, (mx_removal){conjunct->scope, conjunct->formula.attribute,
                               conjunct->formula.offset, MX_NO_TERM});
        conjunct->formula.term = MX_TRUE;
    }
}

/* The variable whose value `side` is: its next one in :trans, its own in :inv. */
static mx_term variable_in(const surgery *cut, sweep pass, mx_term side)
{
    mx_op op = mx_op_of(cut->terms, side);
    if (pass.attribute == MX_TRANS)
        return op == MX_NEXT ? mx_current(cut->terms, side) : MX_NO_TERM;
    return op == MX_VARIABLE && !mx_has(cut->terms, side, MX_HAS_RIGID) ? side : MX_NO_TERM;
}

/* The owned variable that `formula` is an equation for, unless an earlier sweep found one. */
static mx_term defined_by(const surgery *cut, sweep pass, mx_term formula)
{
    if (mx_op_of(cut->terms, formula) != MX_EQUAL)
        return MX_NO_TERM;
    mx_term left = variable_in(cut, pass, mx_arg_of(cut->terms, formula, 0));
    mx_term right = variable_in(cut, pass, mx_arg_of(cut->terms, formula, 1));
    mx_term x = left && !pass.takes_copies && !mx_map_get(&cut->inputs, left) ? left : right;
    if (!x || !mx_map_get(&cut->owned, x))
        return MX_NO_TERM;
    uint32_t found_in = mx_map_get(&cut->defined, x);
    return !found_in || found_in == pass.number ? x : MX_NO_TERM;
}

static uint32_t first_weakened_operand(mx_node node)
{
    return node.op == MX_AND || node.op == MX_OR ? 0 : node.op == MX_ITE ? 1 : node.arity;
}

/* Lists the defining equations that `true` can replace to make `conjunct` weaker. */
static void find_equations(surgery *cut, sweep pass, mx_term conjunct, mx_list *equations)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) open = {0};
    for (mx_list_push(&open, conjunct); open.count;) {
        mx_term formula = mx_list_pop(&open);
        if (mx_map_get(&seen, formula))
            continue;
        mx_map_put(&seen, formula, 1);
        mx_term x = defined_by(cut, pass, formula);
        if (x) {
            mx_map_put(&cut->defined, x, pass.number);
            mx_list_push(equations, formula);
        }
        mx_node node = mx_node_of(cut->terms, formula);
        for (uint32_t i = node.arity; i-- > first_weakened_operand(node);)
            mx_list_push(&open, node.args[i]);
    }
}

/* Gives a formula that `term` implies: only the operands of a monotone connective change. */
static uint32_t weaken(void *terms, mx_term term, const uint32_t *weaker)
{
    mx_node node = mx_node_of(terms, term);
    if (node.sort->kind != MX_SORT_BOOL || first_weakened_operand(node) == node.arity)
        return term;
    return node.op == MX_ITE ? mx_simple_ite(terms, node.args[0], weaker[1], weaker[2])
                             : mx_simplify_node(terms, term, weaker);
}

/* Whether the next values in `conjunct` are owned variables' and, beside them, only inputs'. */
static bool is_about_owned(const surgery *cut, mx_term conjunct)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_list) symbols = {0};
    bool has_owned = false;
    mx_variables(cut->terms, conjunct, &seen, &symbols);
    for (uint32_t i = 0; i < symbols.count; i++) {
        if (mx_op_of(cut->terms, symbols.items[i]) != MX_NEXT)
            continue;
        mx_term variable = mx_current(cut->terms, symbols.items[i]);
        if (mx_map_get(&cut->owned, variable))
            has_owned = true;
        else if (!mx_map_get(&cut->inputs, variable))
            return false;
    }
    return has_owned;
}

/* What is left of `conjunct`. `gone` gets the formulas that went. */
static mx_term cut_conjunct(surgery *cut, sweep pass, mx_term conjunct, mx_list *gone)
{
    g_auto(mx_map) weaker = {0};
    find_equations(cut, pass, conjunct, gone);
    for (uint32_t i = 0; i < gone->count; i++)
        mx_map_put(&weaker, gone->items[i], MX_TRUE);
    mx_term left = conjunct;
    if (is_about_owned(cut, conjunct))
        left = MX_TRUE;
    else if (gone->count)
        left = mx_walk(cut->terms, conjunct, &weaker, weaken, cut->terms);
    if (left == MX_TRUE) {
        gone->count = 0;
        mx_list_push(gone, conjunct);
    }
    return left;
}

static void run_sweep(surgery *cut, uint32_t scope, sweep pass, const mx_map *offsets)
{
    mx_formula *formula = formula_of(cut->flat, scope, pass.attribute);
    if (!formula)
        return;
    g_auto(mx_list) conjuncts = {0};
    mx_conjuncts(cut->terms, formula->term, &conjuncts);
    for (uint32_t i = 0; i < conjuncts.count; i++) {
        g_auto(mx_list) gone = {0};
        uint32_t around = MAX(mx_map_get(offsets, conjuncts.items[i]), formula->offset);
        conjuncts.items[i] = cut_conjunct(cut, pass, conjuncts.items[i], &gone);
        for (uint32_t j = 0; j < gone.count; j++)
            note(cut, (mx_removal){scope, pass.attribute,
                                   MAX(mx_map_get(offsets, gone.items[j]), around), gone.items[j]});
    }
    formula->term = mx_all(cut->terms, &conjuncts);
}

/* A scope owns its banded outputs and locals, unless an instance inside it outputs them. */
static bool find_owned(surgery *cut, uint32_t scope)
{
    const mx_scope *own = scope_at(cut->flat, scope);
    uint32_t input_count = own->system->role_count[MX_INPUT];
    mx_map_reset(&cut->owned);
    mx_map_reset(&cut->inputs);
    mx_map_reset(&cut->defined);
    for (uint32_t i = 0; i < own->system->variables.count; i++)
        if (i < input_count || mx_map_get(&cut->banded, own->variables[i]))
            mx_map_put(i < input_count ? &cut->inputs : &cut->owned, own->variables[i], 1);
    if (cut->owned.count == 0)
        return false;
    for (uint32_t inner = scope + 1, end = end_of(cut->flat, scope); inner < end; inner++) {
        mx_list outputs = outputs_of(scope_at(cut->flat, inner));
        for (uint32_t i = 0; i < outputs.count; i++)
            mx_map_put(&cut->owned, outputs.items[i], 0);
    }
    return true;
}

static void cut_scope(surgery *cut, uint32_t scope)
{
    static const sweep sweeps[] = {
        {1, MX_TRANS, false}, {2, MX_INV, false}, {3, MX_TRANS, true}, {4, MX_INV, true}};
    if (!find_owned(cut, scope))
        return;
    mx_map offsets[MX_INV + 1] = {0};
    for (mx_attribute attribute = MX_TRANS; attribute <= MX_INV; attribute++) {
        const mx_formula *formula = formula_of(cut->flat, scope, attribute);
        if (formula)
            mx_find_places(cut->task, *formula, &offsets[attribute]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++)
        run_sweep(cut, scope, sweeps[i], &offsets[sweeps[i].attribute]);
    mx_map_clear(&offsets[MX_TRANS]);
    mx_map_clear(&offsets[MX_INV]);
}

static gint compare_places(gconstpointer a, gconstpointer b)
{
    const mx_removal *first = a, *second = b;
    if (first->scope != second->scope)
        return first->scope < second->scope ? -1 : 1;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

GArray *mx_remove_definitions(const mx_task *task, mx_flat *flat)
{
    surgery cut = {.task = task,
                   .flat = flat,
                   .terms = flat->terms,
                   .removed = g_array_new(FALSE, FALSE, sizeof(mx_removal))};
    for (guint i = 0; i < flat->bands->len; i++)
        mx_map_put(&cut.banded, mx_band_at(flat, i)->variable, 1);
    g_autofree bool *is_gone = g_new0(bool, flat->scopes->len);
    for (uint32_t scope = 1; scope < flat->scopes->len; scope++)
        is_gone[scope] = is_gone[scope_at(flat, scope)->parent] || goes_whole(&cut, scope);
    drop_whole(&cut, flat->trans, is_gone);
    drop_whole(&cut, flat->inv, is_gone);
    for (uint32_t scope = 0; scope < flat->scopes->len; scope++)
        if (!is_gone[scope])
            cut_scope(&cut, scope);
    g_array_sort(cut.removed, compare_places);
    mx_map *maps[] = {&cut.banded, &cut.owned, &cut.inputs, &cut.defined};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        mx_map_clear(maps[i]);
    return cut.removed;
}
