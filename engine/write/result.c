#include "engine/write/result.h"

#include "engine/model/name.h"
#include "engine/model/smtlib.h"
#include "engine/model/value.h"
#include "engine/write/formula.h"

json_t *mx_value_to_json(mx_terms *terms, mx_term value)
{
    g_autoptr(GString) text = g_string_new("");
    mx_write_value(text, terms, value);
    return json_stringn(text->str, text->len);
}

static json_t *state_to_json(const mx_flat *flat, const mx_map *state)
{
    json_t *values = json_object();
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        json_object_set_new(values, mx_flat_name(flat, variable),
                            mx_value_to_json(flat->terms, mx_map_get(state, variable)));
    }
    return values;
}

/* What a trace calls the function that an application to values chooses a value of. */
static char *function_name(const mx_terms *terms, mx_term application)
{
    mx_node node = mx_node_of(terms, application);
    if (node.op == MX_APPLY)
        return g_strdup(mx_symbol_of(terms, application)->name);
    if (node.op != MX_FIELD)
        return g_strconcat(mx_op_name(node.op), "0", NULL);
    const mx_sort *datatype = mx_sort_of(terms, node.args[0]);
    return g_strconcat(
        datatype->constructors[node.index / MX_MAX_FIELDS].fields[node.index % MX_MAX_FIELDS].name,
        "!0", NULL);
}

/* A define-fun that has the chosen values at `points`, and the sort's default elsewhere. */
static json_t *function_to_json(mx_terms *terms, const char *name, mx_symbol shape,
                                const mx_list *points, const mx_map *rigid)
{
    g_autoptr(GString) text = g_string_new("(define-fun ");
    mx_name_write(text, name);
    for (uint32_t i = 0; i < shape.arity; i++)
        g_string_append_printf(text, " %s(x!%u %s)", i ? "" : "(", i, shape.domain[i]->text);
    g_string_append_printf(text, ") %s ", shape.sort->text);
    for (uint32_t at = 0; at < points->count; at++) {
        g_string_append(text, shape.arity > 1 ? "(ite (and " : "(ite ");
        for (uint32_t i = 0; i < shape.arity; i++) {
            g_string_append_printf(text, "%s(= x!%u ", i ? " " : "", i);
            mx_write_value(text, terms, mx_arg_of(terms, points->items[at], i));
            g_string_append_c(text, ')');
        }
        g_string_append(text, shape.arity > 1 ? ") " : " ");
        mx_write_value(text, terms, mx_map_get(rigid, points->items[at]));
        g_string_append_c(text, ' ');
    }
    mx_write_value(text, terms, mx_value_default(terms, shape.sort));
    for (uint32_t at = 0; at <= points->count; at++)
        g_string_append_c(text, ')');
    return json_stringn(text->str, text->len);
}

/* Moves to `points` the applications of the same function as `like`, a function or application. */
static void take_points(const mx_terms *terms, mx_list *all, mx_term like, mx_list *points)
{
    mx_node model = mx_node_of(terms, like);
    uint32_t kept = 0;
    points->count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        mx_node node = mx_node_of(terms, all->items[i]);
        bool same = model.op == MX_VARIABLE
                        ? node.op == MX_APPLY
                        : node.op == model.op &&
                              mx_sort_of(terms, node.args[0]) == mx_sort_of(terms, model.args[0]);
        if (same && node.index == model.index)
            mx_list_push(points, all->items[i]);
        else
            all->items[kept++] = all->items[i];
    }
    all->count = kept;
}

static void add_rigid_values(const mx_flat *flat, const mx_map *rigid, json_t *constants,
                             json_t *functions)
{
    mx_terms *terms = flat->terms;
    g_auto(mx_list) keys = {0};
    g_auto(mx_list) all = {0};
    g_auto(mx_list) points = {0};
    mx_map_keys(rigid, &keys);
    for (uint32_t i = 0; i < keys.count; i++)
        if (mx_node_of(terms, keys.items[i]).arity)
            mx_list_push(&all, keys.items[i]);
    for (uint32_t i = 0; i < flat->script->rigids.count; i++) {
        mx_term declared = flat->script->rigids.items[i], value = mx_map_get(rigid, declared);
        const mx_symbol *symbol = mx_symbol_of(terms, declared);
        if (symbol->arity == 0) {
            json_object_set_new(
                constants, symbol->name,
                mx_value_to_json(terms, value ? value : mx_value_default(terms, symbol->sort)));
        } else {
            take_points(terms, &all, declared, &points);
            json_array_append_new(functions,
                                  function_to_json(terms, symbol->name, *symbol, &points, rigid));
        }
    }
    /* What is left is division by zero and selectors of another constructor. */
    while (all.count) {
        mx_term first = all.items[0];
        const mx_sort *domain = mx_sort_of(terms, mx_arg_of(terms, first, 0));
        g_autofree char *name = function_name(terms, first);
        take_points(terms, &all, first, &points);
        mx_symbol shape = {.sort = mx_sort_of(terms, first), .arity = 1, .domain = &domain};
        json_array_append_new(functions, function_to_json(terms, name, shape, &points, rigid));
    }
}

json_t *mx_trace_to_json(const mx_flat *flat, const mx_trace *trace, const mx_list *met_at)
{
    json_t *states = json_array(), *constants = json_object(), *functions = json_array();
    for (uint32_t step = 0; step < trace->length; step++)
        json_array_append_new(states, state_to_json(flat, &trace->states[step]));
    add_rigid_values(flat, &trace->rigid, constants, functions);
    json_t *reached = met_at ? json_object() : NULL;
    for (uint32_t i = 0; met_at && i < met_at->count; i++)
        json_object_set_new(reached, mx_conjunct_at(flat->goals, i)->formula.name,
                            json_integer(met_at->items[i]));
    json_t *subformulas = trace->truths.count
                              ? mx_subformulas_to_json(flat->terms, flat->formula, &trace->truths)
                              : NULL;
    return json_pack("{s:o, s:o, s:o*, s:o, s:o, s:o*, s:o*}", "states", states, "loop",
                     trace->has_loop ? json_integer(trace->loop) : json_null(), "successor",
                     trace->has_successor ? state_to_json(flat, &trace->successor) : NULL,
                     "constants", constants, "functions", functions, "reached", reached,
                     "subformulas", subformulas);
}

static json_t *moves_to_json(const mx_flat *flat)
{
    json_t *moves = json_array();
    for (guint i = 0; i < flat->moves->len; i++) {
        const mx_term *move = flat->moves->pdata[i];
        json_t *changes = json_object();
        for (uint32_t j = 0; j < flat->variables.count; j++) {
            if (move[j] == flat->variables.items[j])
                continue;
            g_autoptr(GString) text = g_string_new("");
            mx_write_term(text, &(mx_style){.terms = flat->terms, .flat = flat}, move[j]);
            json_object_set_new(changes, mx_flat_name(flat, flat->variables.items[j]),
                                json_string(text->str));
        }
        json_array_append_new(moves, changes);
    }
    return moves;
}

json_t *mx_certificate_to_json(const mx_flat *flat, const mx_safety *safety,
                               mx_certificate certificate)
{
    g_autoptr(GString) text = g_string_new("");
    mx_write_term(text, &(mx_style){.terms = flat->terms, .flat = flat}, certificate.invariant);
    return json_pack("{s:s, s:I, s:b, s:o*, s:o*}", "invariant", text->str, "k",
                     (json_int_t)certificate.k, "simple_path", certificate.simple_path, "rounds",
                     safety->rounds ? json_integer(safety->rounds) : NULL, "moves",
                     flat->query->seeks_deadlock ? moves_to_json(flat) : NULL);
}
