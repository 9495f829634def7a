/* The step command: the states that can come next, or the graph of a small system's states. */
#include "engine/run/commands.h"

#include "engine/model/name.h"
#include "engine/read/parse.h"
#include "engine/run/events.h"
#include "engine/search/explore.h"
#include "engine/write/result.h"
#include "proto/wire.h"

#include <string.h>

enum { USUAL_STATES = 16, MOST_STATES = 1000, EDGES_FOR_EACH_STATE = 32 };

typedef struct {
    const mx_sexp *fields; /* the request */
    mx_context *context;
    uint32_t limit;
    bool wants_graph;
    mx_claim *claim;
    json_t *states;
} simulation;

static json_t *variables_to_json(const mx_flat *flat)
{
    const uint32_t *counts = flat->query->check->system->role_count;
    json_t *variables = json_array();
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        mx_role role = i < counts[MX_INPUT]                       ? MX_INPUT
                       : i < counts[MX_INPUT] + counts[MX_OUTPUT] ? MX_OUTPUT
                                                                  : MX_LOCAL;
        json_array_append_new(variables,
                              json_pack("{s:s, s:s, s:s}", "name", mx_flat_name(flat, variable),
                                        "sort", mx_sort_of(flat->terms, variable)->text, "role",
                                        mx_role_name(role)));
    }
    return variables;
}

/* A primed condition has no value in one state, and so is never among them. */
static json_t *goals_met(const simulation *run, mx_position *position)
{
    const mx_flat *flat = run->claim->flat;
    g_auto(mx_evaluator) evaluator = {.terms = flat->terms,
                                      .rigid = &position->rigid,
                                      .chooser = mx_claim_chooser(run->claim),
                                      .inexact = mx_context_oracle(run->context)};
    mx_map_merge(&evaluator.values, &position->values);
    json_t *names = json_array();
    for (guint i = 0; i < flat->goals->len; i++) {
        const mx_formula *goal = &mx_conjunct_at(flat->goals, i)->formula;
        if (mx_evaluate(&evaluator, goal->term) == MX_TRUE)
            json_array_append_new(names, json_string(goal->name));
    }
    return names;
}

static bool was_given(const mx_claim *claim, const char *command)
{
    for (guint i = 0; i < claim->definitions->len; i++) {
        g_autoptr(GString) start = g_string_new("(define-fun ");
        mx_name_write(start, g_array_index(claim->definitions, mx_definition, i).name);
        if (g_str_has_prefix(command, g_string_append_c(start, ' ')->str))
            return true;
    }
    return false;
}

/* The request's functions stay as they were written, since a step meets only some of their values.
 */
static json_t *functions_to_json(const simulation *run, const json_t *met)
{
    const mx_sexp *given = mx_claim_member(mx_claim_member(run->fields, "from"), "functions");
    json_t *functions = json_array();
    for (uint32_t i = 0; given && i < given->count; i++)
        json_array_append_new(functions, json_string(given->items[i].text));
    for (size_t i = 0; i < json_array_size(met); i++)
        if (!was_given(run->claim, json_string_value(json_array_get(met, i))))
            json_array_append(functions, json_array_get(met, i));
    return functions;
}

static json_t *position_to_json(const simulation *run, mx_position *position)
{
    json_t *reached = goals_met(run, position);
    mx_trace alone = {.states = &position->values, .length = 1, .rigid = position->rigid};
    json_auto_t *trace = mx_trace_to_json(run->claim->flat, &alone, NULL);
    return json_pack(
        "{s:O, s:O, s:o, s:o}", "values", json_array_get(json_object_get(trace, "states"), 0),
        "constants", json_object_get(trace, "constants"), "functions",
        functions_to_json(run, json_object_get(trace, "functions")), "reached", reached);
}

static GPtrArray *new_positions(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)mx_position_free);
}

static bool list_next(simulation *run, mx_explorer explorer)
{
    const mx_trace *given = &run->claim->trace;
    mx_position from = {given->length ? given->states[0] : (mx_map){0}, given->rigid};
    g_autoptr(GPtrArray) found = new_positions();
    explorer.chosen = &given->successor;
    bool is_complete = mx_explore(&explorer, given->length ? &from : NULL, run->limit, found);
    for (guint i = 0; i < found->len; i++)
        json_array_append_new(run->states, position_to_json(run, found->pdata[i]));
    return is_complete;
}

/* The number of a state in the graph, which takes it over if it is new. -1 if there is no room. */
static int enter_state(simulation *run, GHashTable *numbers, GPtrArray *graph, gpointer *position,
                       bool is_initial)
{
    json_auto_t *state = position_to_json(run, *position);
    json_auto_t *identity =
        json_pack("[O, O]", json_object_get(state, "values"), json_object_get(state, "constants"));
    g_autofree char *key = mx_wire_dump(identity);
    int known = GPOINTER_TO_INT(g_hash_table_lookup(numbers, key));
    if (known || graph->len == run->limit)
        return known - 1;
    json_object_set_new(state, "initial", json_boolean(is_initial));
    json_array_append(run->states, state);
    g_ptr_array_add(graph, g_steal_pointer(position));
    g_hash_table_insert(numbers, g_steal_pointer(&key), GINT_TO_POINTER(graph->len));
    return (int)graph->len - 1;
}

static bool list_graph(simulation *run, mx_explorer explorer, json_t *edges)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) graph = new_positions();
    bool is_complete = true;
    size_t allowance = (size_t)run->limit * EDGES_FOR_EACH_STATE;
    for (int source = -1; source < (int)graph->len; source++) {
        g_autoptr(GPtrArray) found = new_positions();
        is_complete &= mx_explore(&explorer, source < 0 ? NULL : graph->pdata[source],
                                  (uint32_t)MIN(run->limit, allowance), found);
        allowance -= found->len;
        for (guint i = 0; i < found->len; i++) {
            int target = enter_state(run, numbers, graph, &found->pdata[i], source < 0);
            is_complete &= target >= 0;
            if (source >= 0 && target >= 0)
                json_array_append_new(edges, json_pack("[i, i]", source, target));
        }
    }
    return is_complete;
}

static void simulate(void *context, mx_claim *claim)
{
    simulation *run = context;
    run->claim = claim;
    run->states = json_array();
    mx_explorer explorer = {claim->flat, run->context, .functions = mx_claim_chooser(claim)};
    json_t *edges = run->wants_graph ? json_array() : NULL;
    bool is_complete = edges ? list_graph(run, explorer, edges) : list_next(run, explorer);
    mx_emit("step", json_pack("{s:o, s:o, s:o*, s:b}", "variables", variables_to_json(claim->flat),
                              "states", run->states, "edges", edges, "complete", is_complete));
}

static int read_number(const mx_sexp *fields, const char *name, uint32_t least, uint32_t most,
                       uint32_t *number)
{
    const mx_sexp *field = mx_claim_member(fields, name);
    guint64 value = *number;
    if (field && (field->kind != MX_SEXP_NUMERAL ||
                  !g_ascii_string_to_unsigned(field->text, 10, least, most, &value, NULL)))
        return mx_refuse_option(name, "%s: expected a whole number from %u to %u", name, least,
                                most);
    *number = (uint32_t)value;
    return 0;
}

static int read_graph(simulation *run)
{
    const mx_sexp *graph = mx_claim_member(run->fields, "graph");
    run->wants_graph = graph && mx_sexp_is(graph, "true");
    if (graph && !run->wants_graph && !mx_sexp_is(graph, "false"))
        return mx_refuse_option("graph", "graph: expected true or false");
    const mx_sexp *chosen = mx_claim_member(run->fields, "choose");
    if (run->wants_graph && (mx_claim_member(run->fields, "from") || (chosen && chosen->count)))
        return mx_refuse_option("graph", "graph: it goes with neither from nor choose");
    return 0;
}

int mx_command_step(const mx_request *request)
{
    g_autoptr(mx_context) context = mx_context_new(request->task->script->terms);
    simulation run = {request->fields, context, .limit = USUAL_STATES};
    uint32_t index = 0;
    if (read_number(run.fields, "result", 0, request->queries->len - 1, &index) ||
        read_number(run.fields, "limit", 1, MOST_STATES, &run.limit) || read_graph(&run))
        return MX_EXIT_REFUSED;
    guint position = 0;
    g_ptr_array_find(request->task->script->queries, request->queries->pdata[index], &position);
    const char *bad_field = mx_claim_read_move(
        request->task, position, run.fields,
        (mx_claim_listener){
            .inexact = mx_context_oracle(context), .take = simulate, .context = &run});
    return bad_field
               ? mx_refuse_option(bad_field, "%s: %s", bad_field, request->task->fault.message)
               : EXIT_SUCCESS;
}

int mx_step_unwrap(mx_arena *arena, GString *body, mx_sexp *fields)
{
    static const char *const known[] = {"task", "result", "from", "choose", "limit", "graph", NULL};
    mx_fault fault = {0};
    size_t mark = mx_byte_order_mark(body->str);
    if (!mx_parse_raw_json(arena, body->str + mark, body->len - mark, fields, &fault))
        return mx_refuse_option("task", "expected an object with the task in it: %s",
                                fault.message);
    const mx_sexp *task = mx_claim_member(fields, "task");
    if (!task || task->kind != MX_SEXP_STRING)
        return mx_refuse_option("task", "task: expected the task's source as a string");
    for (uint32_t i = 0; i < fields->count; i += 2)
        if (!g_strv_contains(known, fields->items[i].text))
            return mx_refuse_option(fields->items[i].text, "unknown field '%.64s'",
                                    fields->items[i].text);
    g_string_assign(body, task->text);
    return 0;
}
