/* The claims in MoXI's check-system-response, as its definition has it and as the reference tools
 * write it: with the system's name, and without parentheses round a trail's states. */
#include "engine/read/claim_reader.h"

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The attributes that stand for a job's options. */
enum { INTERVAL, GRADIENT, ASSUME_BOUNDS, LTL, DEADLOCK, GIVEN, OPTION_COUNT };
#define OPTION_KEYS "interval", "gradient", "assume-bounds", "ltl", "deadlock", "given"

typedef struct {
    mx_claim_reader *in;
    const char *system; /* or NULL */
    bool is_compact;
    GHashTable *parts; /* from "keyword name" to the list that starts with that name */
    const mx_sexp *options[OPTION_COUNT];
} response;

/* Checks that the items from `first` on are pairs of one of `keys` and a value. */
static bool check_pairs(mx_reader *reader, const mx_sexp *list, uint32_t first,
                        const char *const *keys)
{
    for (uint32_t i = first; i < list->count; i += 2) {
        const mx_sexp *key = &list->items[i];
        if (key->kind != MX_SEXP_KEYWORD || !g_strv_contains(keys, key->text)) {
            g_autofree char *known = g_strjoinv(" :", (char **)keys);
            return mx_refuse(reader, key, "expected one of :%s", known);
        }
        if (i + 1 == list->count || key[1].kind == MX_SEXP_KEYWORD)
            return mx_refuse(reader, key, ":%s has no value", key->text);
    }
    return true;
}

/* Puts the attributes of (name :key value ...) into `values`, in the order of `keys`. */
static bool unpack(mx_reader *reader, const mx_sexp *list, const char *const *keys,
                   const mx_sexp **values)
{
    if (!check_pairs(reader, list, 1, keys))
        return false;
    for (uint32_t i = 1; i < list->count; i += 2) {
        size_t at = 0;
        while (strcmp(keys[at], list->items[i].text) != 0)
            at++;
        if (values[at])
            return mx_refuse(reader, &list->items[i], ":%s is given twice", keys[at]);
        values[at] = &list->items[i + 1];
    }
    return true;
}

static const mx_sexp *find_part(const response *own, const char *keyword, const mx_sexp *name)
{
    if (!mx_read_name(own->in->reader, name, "a part of the response"))
        return NULL;
    g_autofree char *label = g_strjoin(" ", keyword, name->text, NULL);
    const mx_sexp *part = g_hash_table_lookup(own->parts, label);
    if (!part)
        mx_fault_set(own->in->reader->fault, name->offset, "this response has no :%s", label);
    return part;
}

/* The entries of (name (entry ...)) or (name entry ...). An entry starts with an atom. */
static mx_sexp entries_of(const mx_sexp *part)
{
    const mx_sexp *first = part->items + 1;
    if (part->count == 2 && first->kind == MX_SEXP_LIST &&
        (first->count == 0 || first->items[0].kind == MX_SEXP_LIST))
        return *first;
    return (mx_sexp){.offset = part->offset, .count = part->count - 1, .items = first};
}

/* A state may also say which conditions hold in it. The replay works that out for itself. */
static bool is_condition(const mx_claim_reader *in, const char *name)
{
    if (g_hash_table_contains(in->variables, name))
        return false;
    const GPtrArray *conditions = in->claim.flat->query->conditions;
    for (guint i = 0; i < conditions->len; i++)
        if (!strcmp(((const mx_formula *)conditions->pdata[i])->name, name))
            return true;
    return false;
}

static bool read_state(mx_claim_reader *in, const mx_sexp *list, mx_map *state)
{
    for (const mx_sexp *pair = list->items + 1; pair < list->items + list->count; pair++) {
        if (!mx_expect_list(in->reader, pair, 2, "a variable and its value: (name value)") ||
            !mx_read_name(in->reader, pair->items, "a variable"))
            return false;
        if (is_condition(in, pair->items[0].text))
            continue;
        mx_term variable = mx_claim_unset_variable(in, pair->items, state);
        if (!variable || !mx_claim_read_value(in, &pair->items[1], variable, state))
            return false;
    }
    return true;
}

static void keep_unchanged(const mx_flat *flat, const mx_map *before, mx_map *state)
{
    for (uint32_t i = 0; i < flat->variables.count; i++) {
        mx_term variable = flat->variables.items[i];
        if (!mx_map_get(state, variable) && mx_map_get(before, variable))
            mx_map_put(state, variable, mx_map_get(before, variable));
    }
}

/* Appends a trail to the trace. Its states are numbered on from those before it, or from 0. */
static bool read_trail(const response *own, const mx_sexp *name)
{
    mx_claim_reader *in = own->in;
    mx_trace *trace = &in->claim.trace;
    const mx_sexp *trail = find_part(own, "trail", name);
    if (!trail)
        return false;
    mx_sexp states = entries_of(trail);
    uint32_t start = trace->length;
    for (uint32_t i = 0, number = 0; i < states.count; i++) {
        const mx_sexp *state = &states.items[i];
        if (state->count == 0 || !mx_read_numeral(in->reader, state->items, &number))
            return mx_refuse(in->reader, state, "expected a state: (number (name value) ...)");
        start = i == 0 && number == 0 ? 0 : start;
        if (number != start + i)
            return mx_refuse(in->reader, state->items, "expected state %u here", start + i);
        mx_map *values = mx_trace_extend(trace);
        if (!read_state(in, state, values))
            return false;
        if (own->is_compact && i > 0)
            keep_unchanged(in->claim.flat, values - 1, values);
    }
    return true;
}

static bool read_successor(const response *own, const mx_sexp *name)
{
    mx_trace *trace = &own->in->claim.trace;
    uint32_t length = trace->length;
    if (!read_trail(own, name))
        return false;
    if (trace->length != length + 1)
        return mx_refuse(own->in->reader, name, "a :successor is a trail of one state");
    trace->has_successor = true;
    mx_map_merge(&trace->successor, &trace->states[length]);
    mx_trace_truncate(trace, length);
    return true;
}

static bool read_trace(const response *own, const mx_sexp *name)
{
    enum { PREFIX, LASSO, SUCCESSOR, COUNT };
    mx_claim *claim = &own->in->claim;
    const mx_sexp *part = find_part(own, "trace", name), *trails[COUNT] = {0};
    if (!part || !unpack(own->in->reader, part, KEYS("prefix", "lasso", "successor"), trails) ||
        (trails[PREFIX] && !read_trail(own, trails[PREFIX])))
        return false;
    claim->has_trace = true;
    if (!trails[LASSO])
        return !trails[SUCCESSOR] || read_successor(own, trails[SUCCESSOR]);
    if (trails[SUCCESSOR])
        return mx_refuse(own->in->reader, trails[SUCCESSOR],
                         "a trace that loops has no other successor");
    claim->trace.has_loop = true;
    claim->trace.loop = claim->trace.length;
    return read_trail(own, trails[LASSO]);
}

static bool read_model(const response *own, const mx_sexp *name)
{
    const mx_sexp *model = find_part(own, "model", name);
    if (!model)
        return false;
    mx_sexp definitions = entries_of(model);
    for (uint32_t i = 0; i < definitions.count; i++)
        if (!mx_claim_read_definition(own->in, &definitions.items[i]))
            return false;
    return true;
}

static bool read_certificate(const response *own, const mx_sexp *name)
{
    enum { INV, K, ROUNDS, SIMPLE_PATH, MOVES, COUNT };
    const mx_sexp *part = find_part(own, "certificate", name), *values[COUNT] = {0};
    if (!part ||
        !unpack(own->in->reader, part, KEYS("inv", "k", "rounds", "simple-path", "moves"), values))
        return false;
    if (!values[INV])
        return mx_refuse(own->in->reader, part, "this certificate has no :inv");
    return mx_claim_read_moves(own->in, values[MOVES]) &&
           mx_claim_read_shape(own->in, values[K], values[ROUNDS], values[SIMPLE_PATH]) &&
           mx_claim_read_invariant(own->in, values[INV]);
}

/* The query at `index`, if that is given. Otherwise the first of this name without an answer, or
 * failing that the last. */
static bool find_query(const response *own, const mx_sexp *name, const mx_sexp *index,
                       uint32_t *position)
{
    mx_reader *reader = own->in->reader;
    uint32_t only = 0;
    bool is_found = false;
    if (index && !mx_read_numeral(reader, index, &only))
        return false;
    for (uint32_t i = only; i < reader->script->queries->len && (!index || i == only); i++) {
        const mx_query *query = reader->script->queries->pdata[i];
        if (strcmp(query->name, name->text) != 0 ||
            (own->system && strcmp(own->system, query->check->system->name) != 0))
            continue;
        is_found = true;
        *position = i;
        if (!mx_map_get(&own->in->answered, i + 1))
            break;
    }
    return is_found || mx_refuse(reader, name, "the task has no query '%s'%s%s%s", name->text,
                                 own->system ? " of the system " : "",
                                 own->system ? own->system : "", index ? " at this :index" : "");
}

static bool read_query(const response *own, const mx_sexp *query)
{
    enum { RESULT, INDEX, MODEL, TRACE, CERTIFICATE, PROOF, COUNT };
    mx_claim_reader *in = own->in;
    const mx_sexp *values[COUNT] = {0};
    uint32_t position = 0;
    if (!unpack(in->reader, query,
                KEYS("result", "index", "model", "trace", "certificate", "proof"), values) ||
        !find_query(own, query->items, values[INDEX], &position) ||
        !mx_claim_note_answer(in, query, position))
        return false;
    const mx_sexp *result = values[RESULT] ? values[RESULT] : query;
    mx_claim_kind kind = MX_UNKNOWN_CLAIM;
    while (!mx_sexp_is(result, mx_claim_kinds[kind].result))
        if (kind++ == MX_UNREACHABLE_CLAIM)
            return mx_refuse(in->reader, result, "expected a :result of sat, unsat or unknown");
    if (values[PROOF] && !mx_sexp_is(values[PROOF], "exhaustive"))
        return mx_refuse(in->reader, values[PROOF], "a :proof is exhaustive, or is left out");
    if (!mx_claim_open(in, kind, position, position))
        return true;
    if (!mx_claim_apply_bands(in))
        return mx_claim_close(in, false);
    in->claim.is_exhaustive = kind == MX_UNREACHABLE_CLAIM && values[PROOF];
    if (kind == MX_REACHABLE_CLAIM && values[TRACE])
        return mx_claim_close(in, (!values[MODEL] || read_model(own, values[MODEL])) &&
                                      read_trace(own, values[TRACE]));
    if (kind == MX_UNREACHABLE_CLAIM && values[CERTIFICATE])
        return mx_claim_close(in, read_certificate(own, values[CERTIFICATE]));
    return mx_claim_close(in, true);
}

/* A string's text still has each of its quotes twice. */
static const mx_sexp *unescaped(mx_claim_reader *in, const mx_sexp *sexp)
{
    if (!sexp || sexp->kind != MX_SEXP_STRING)
        return sexp;
    g_autoptr(GString) text = g_string_new(sexp->text);
    g_string_replace(text, "\"\"", "\"", 0);
    mx_sexp *copy = mx_arena_take(&in->arena, sizeof *copy);
    *copy = *sexp;
    copy->text = mx_arena_text(&in->arena, text->str, text->len);
    return copy;
}

/* Notes one attribute of the response. Queries wait until the parts that they name are known. */
static bool note_attribute(response *own, const char *keyword, const mx_sexp *value)
{
    mx_reader *reader = own->in->reader;
    if (!strcmp(keyword, "semantics"))
        return mx_claim_set_semantics(own->in, value);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (strcmp(keyword, KEYS(OPTION_KEYS)[i]) != 0)
            continue;
        if (own->options[i])
            return mx_refuse(reader, value, ":%s is given twice", keyword);
        own->options[i] = unescaped(own->in, value);
        return true;
    }
    if (!strcmp(keyword, "verbosity")) {
        own->is_compact = mx_sexp_is(value, "compact");
        return own->is_compact || mx_sexp_is(value, "full") ||
               mx_refuse(reader, value, "the verbosity is full or compact");
    }
    if (value->count == 0 || !mx_read_name(reader, value->items, "a part of the response"))
        return mx_refuse(reader, value, "expected (name ...) after :%s", keyword);
    return !strcmp(keyword, "query") ||
           g_hash_table_insert(own->parts, g_strjoin(" ", keyword, value->items[0].text, NULL),
                               (gpointer)value) ||
           mx_refuse(reader, value, ":%s %s is given twice", keyword, value->items[0].text);
}

static bool read_response(mx_claim_reader *in, const mx_sexp *command)
{
    if (!mx_sexp_starts(command, "check-system-response"))
        return mx_refuse(in->reader, command, "expected (check-system-response ...)");
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_named = command->count > 1 && command->items[1].kind == MX_SEXP_SYMBOL;
    response own = {.in = in, .system = is_named ? command->items[1].text : NULL, .parts = parts};
    uint32_t first = 1 + is_named;
    if (!mx_claim_set_semantics(in, NULL) ||
        !check_pairs(in->reader, command, first,
                     KEYS("query", "trace", "trail", "model", "certificate", "verbosity",
                          "semantics", OPTION_KEYS)))
        return false;
    for (uint32_t i = first; i < command->count; i += 2)
        if (!note_attribute(&own, command->items[i].text, &command->items[i + 1]))
            return false;
    if (!mx_claim_set_posing(in, own.options[LTL], own.options[DEADLOCK], own.options[GIVEN]) ||
        !mx_claim_set_bands(in, own.options[INTERVAL], own.options[GRADIENT],
                            own.options[ASSUME_BOUNDS]))
        return false;
    for (uint32_t i = first; i < command->count; i += 2)
        if (!strcmp(command->items[i].text, "query") && !read_query(&own, &command->items[i + 1]))
            return false;
    return true;
}

bool mx_claims_read_responses(mx_claim_reader *in, const mx_sexp *responses)
{
    for (uint32_t i = 0; i < responses->count; i++)
        if (!read_response(in, &responses->items[i]))
            return false;
    return responses->count ||
           mx_refuse(in->reader, responses, "expected a check-system-response, or a job's JSON");
}
