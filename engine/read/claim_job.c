/* The claims in a job's JSON. Members that are not evidence, such as times, are passed over. */
#include "engine/read/claim_reader.h"

#include "engine/read/parse.h"
#include "engine/read/selection.h"

#include <string.h>

const mx_sexp *mx_claim_member(const mx_sexp *object, const char *key)
{
    for (uint32_t i = 0; object && object->kind == MX_SEXP_OBJECT && i < object->count; i += 2)
        if (!strcmp(object->items[i].text, key))
            return mx_sexp_is(&object->items[i + 1], "null") ? NULL : &object->items[i + 1];
    return NULL;
}

static bool expect(mx_reader *reader, const mx_sexp *json, mx_sexp_kind kind)
{
    static const char *const names[] = {[MX_SEXP_LIST] = "an array",
                                        [MX_SEXP_OBJECT] = "an object",
                                        [MX_SEXP_STRING] = "a string",
                                        [MX_SEXP_NUMERAL] = "a number"};
    return !json || json->kind == kind || mx_refuse(reader, json, "expected %s", names[kind]);
}

static const mx_sexp *require(mx_reader *reader, const mx_sexp *object, const char *key,
                              mx_sexp_kind kind)
{
    const mx_sexp *value = mx_claim_member(object, key);
    if (!value)
        mx_fault_set(reader->fault, object->offset, "expected an object with the key \"%s\"", key);
    return expect(reader, value, kind) ? value : NULL;
}

bool mx_claim_parse_string(mx_claim_reader *in, const mx_sexp *string, mx_sexp *sexp)
{
    mx_sexp all;
    if (!expect(in->reader, string, MX_SEXP_STRING) ||
        !mx_parse_text(&in->arena, string->text, strlen(string->text), &all, in->reader->fault))
        return false;
    if (all.count != 1)
        return mx_refuse(in->reader, string, "expected one SMT-LIB term in this string");
    *sexp = all.items[0];
    return true;
}

/* Escapes shift the places inside a string, so a fault there points at its start. */
static bool blame(mx_claim_reader *in, const mx_sexp *string)
{
    in->reader->fault->offset = string->offset;
    return false;
}

bool mx_claim_read_values(mx_claim_reader *in, const mx_sexp *object, mx_map *state)
{
    if (!expect(in->reader, object, MX_SEXP_OBJECT))
        return false;
    for (uint32_t i = 0; object && i < object->count; i += 2) {
        const mx_sexp *name = &object->items[i];
        mx_term symbol =
            state ? mx_claim_unset_variable(in, name, state) : mx_claim_unset_constant(in, name);
        mx_sexp value;
        if (!symbol)
            return false;
        if (!mx_claim_parse_string(in, name + 1, &value) ||
            !mx_claim_read_value(in, &value, symbol, state ? state : &in->claim.trace.rigid))
            return blame(in, name + 1);
    }
    return true;
}

bool mx_claim_read_functions(mx_claim_reader *in, const mx_sexp *functions)
{
    if (!expect(in->reader, functions, MX_SEXP_LIST))
        return false;
    for (uint32_t i = 0; functions && i < functions->count; i++) {
        mx_sexp command;
        if (!mx_claim_parse_string(in, &functions->items[i], &command) ||
            !mx_claim_read_definition(in, &command))
            return blame(in, &functions->items[i]);
    }
    return true;
}

static bool read_reached(mx_claim_reader *in, const mx_sexp *reached)
{
    const GArray *goals = in->claim.flat->goals;
    if (!expect(in->reader, reached, MX_SEXP_OBJECT))
        return false;
    for (uint32_t i = 0; reached && i < reached->count; i += 2) {
        const mx_sexp *name = &reached->items[i];
        uint32_t goal = 0, step = 0;
        while (goal < goals->len &&
               strcmp(mx_conjunct_at(goals, goal)->formula.name, name->text) != 0)
            goal++;
        if (goal == goals->len)
            return mx_refuse(in->reader, name, "the query has no :reachable condition '%s'",
                             name->text);
        if (!mx_read_numeral(in->reader, name + 1, &step) || step == UINT32_MAX)
            return mx_refuse(in->reader, name + 1, "expected the number of a step");
        mx_map_put(&in->claim.reached, goal + 1, step + 1);
    }
    return true;
}

static bool read_trace(mx_claim_reader *in, const mx_sexp *json)
{
    mx_trace *trace = &in->claim.trace;
    const mx_sexp *states = require(in->reader, json, "states", MX_SEXP_LIST);
    const mx_sexp *loop = mx_claim_member(json, "loop"),
                  *successor = mx_claim_member(json, "successor");
    if (!states)
        return false;
    for (uint32_t i = 0; i < states->count; i++)
        if (!mx_claim_read_values(in, &states->items[i], mx_trace_extend(trace)))
            return false;
    in->claim.has_trace = true;
    trace->has_loop = loop != NULL;
    trace->has_successor = successor != NULL;
    if (loop && successor)
        return mx_refuse(in->reader, successor, "a trace that loops has no other successor");
    return (!loop || mx_read_numeral(in->reader, loop, &trace->loop)) &&
           mx_claim_read_values(in, successor, &trace->successor) &&
           mx_claim_read_values(in, mx_claim_member(json, "constants"), NULL) &&
           mx_claim_read_functions(in, mx_claim_member(json, "functions")) &&
           read_reached(in, mx_claim_member(json, "reached"));
}

static bool read_certificate(mx_claim_reader *in, const mx_sexp *json)
{
    const mx_sexp *kind = mx_claim_member(json, "kind");
    if (kind) {
        in->claim.is_exhaustive = !strcmp(mx_claim_text(kind), "exhaustive");
        return in->claim.is_exhaustive ||
               mx_refuse(in->reader, kind, "a certificate's kind is exhaustive, or is left out");
    }
    const mx_sexp *text = require(in->reader, json, "invariant", MX_SEXP_STRING);
    mx_sexp invariant;
    if (!text || !mx_claim_read_moves(in, mx_claim_member(json, "moves")) ||
        !mx_claim_read_shape(in, mx_claim_member(json, "k"), mx_claim_member(json, "rounds"),
                             mx_claim_member(json, "simple_path")))
        return false;
    return (mx_claim_parse_string(in, text, &invariant) &&
            mx_claim_read_invariant(in, &invariant)) ||
           blame(in, text);
}

/* Finds the result's query among `selected`, the positions of the job's queries in the task. */
static bool find_query(mx_reader *reader, const mx_sexp *result, const mx_list *selected,
                       uint32_t *index, uint32_t *position)
{
    const mx_sexp *number = require(reader, result, "index", MX_SEXP_NUMERAL);
    const mx_sexp *system = number ? require(reader, result, "system", MX_SEXP_STRING) : NULL;
    const mx_sexp *name = system ? require(reader, result, "query", MX_SEXP_STRING) : NULL;
    if (!name || !mx_read_numeral(reader, number, index))
        return false;
    const mx_query *query = NULL;
    if (*index < selected->count) {
        *position = selected->items[*index];
        query = reader->script->queries->pdata[*position];
    }
    return (query && !strcmp(query->name, name->text) &&
            !strcmp(query->check->system->name, system->text)) ||
           mx_refuse(reader, name, "the task has no query '%s' of the system '%s' at index %u",
                     name->text, system->text, *index);
}

static bool read_result(mx_claim_reader *in, const mx_sexp *result, const mx_list *selected)
{
    uint32_t index = 0, position = 0;
    const mx_sexp *verdict = require(in->reader, result, "verdict", MX_SEXP_STRING);
    if (!verdict || !find_query(in->reader, result, selected, &index, &position) ||
        !mx_claim_note_answer(in, result, position))
        return false;
    mx_claim_kind kind = MX_UNKNOWN_CLAIM;
    while (strcmp(mx_claim_kinds[kind].verdict, verdict->text) != 0)
        if (kind++ == MX_UNREACHABLE_CLAIM)
            return mx_refuse(in->reader, verdict, "a verdict is reachable, unreachable or unknown");
    if (!mx_claim_open(in, kind, position, index))
        return true;
    if (!mx_claim_apply_bands(in))
        return mx_claim_close(in, false);
    const mx_sexp *trace = mx_claim_member(result, "trace"),
                  *certificate = mx_claim_member(result, "certificate");
    if (kind == MX_REACHABLE_CLAIM && trace)
        return mx_claim_close(in, read_trace(in, trace));
    if (kind == MX_UNREACHABLE_CLAIM && certificate)
        return mx_claim_close(in, read_certificate(in, certificate));
    return mx_claim_close(in, true);
}

bool mx_claims_read_job(mx_claim_reader *in, const mx_sexp *job)
{
    const mx_sexp *results = mx_claim_member(job, "results"),
                  *options = mx_claim_member(job, "options");
    const mx_sexp *wanted = mx_claim_member(options, "query");
    if (!results)
        return mx_refuse(in->reader, job, "expected a job: an object with the key \"results\"");
    if (!expect(in->reader, results, MX_SEXP_LIST) || !expect(in->reader, wanted, MX_SEXP_STRING) ||
        !mx_claim_set_semantics(in, mx_claim_member(options, "semantics")) ||
        !mx_claim_set_posing(in, mx_claim_member(options, "ltl"),
                             mx_claim_member(options, "deadlock"), wanted) ||
        !mx_claim_set_bands(in, mx_claim_member(options, "interval"),
                            mx_claim_member(options, "gradient"),
                            mx_claim_member(options, "assume_bounds")))
        return false;
    g_auto(mx_list) selected = {0};
    const GPtrArray *queries = in->reader->script->queries;
    for (guint i = 0; i < queries->len; i++)
        if (mx_posing_asks(in->reader->script->posing) ||
            mx_query_is_wanted(queries->pdata[i], wanted ? wanted->text : NULL))
            mx_list_push(&selected, i);
    for (uint32_t i = 0; i < results->count; i++)
        if (!read_result(in, &results->items[i], &selected))
            return false;
    return true;
}
