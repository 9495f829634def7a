#include "engine/read/claim_reader.h"

#include "engine/read/bands.h"
#include "engine/read/parse.h"

#include <string.h>

const mx_claim_words mx_claim_kinds[] = {
    [MX_UNKNOWN_CLAIM] = {"unknown", "unknown"},
    [MX_REACHABLE_CLAIM] = {"reachable", "sat"},
    [MX_UNREACHABLE_CLAIM] = {"unreachable", "unsat"},
};

bool mx_claim_set_semantics(mx_claim_reader *in, const mx_sexp *name)
{
    const char *own = name ? mx_claim_text(name) : "standard";
    if (name && strcmp(own, "standard") != 0 && strcmp(own, "strict") != 0)
        return mx_refuse(in->reader, name, "the semantics is standard or strict");
    in->is_strict = !strcmp(in->listener->semantics ? in->listener->semantics : own, "strict");
    return true;
}

bool mx_claim_read_truth(mx_reader *reader, const mx_sexp *sexp, bool *truth)
{
    *truth = sexp && mx_sexp_is(sexp, "true");
    return !sexp || *truth || mx_sexp_is(sexp, "false") ||
           mx_refuse(reader, sexp, "expected true or false");
}

bool mx_claim_read_string(mx_reader *reader, const mx_sexp *sexp, const char **text)
{
    *text = sexp && sexp->kind == MX_SEXP_STRING ? sexp->text : NULL;
    return !sexp || (*text && g_utf8_validate(*text, -1, NULL)) ||
           mx_refuse(reader, sexp, "expected a string");
}

bool mx_claim_set_bands(mx_claim_reader *in, const mx_sexp *interval, const mx_sexp *gradient,
                        const mx_sexp *are_assumed)
{
    if (!mx_claim_read_string(in->reader, interval, &in->bands.interval) ||
        !mx_claim_read_string(in->reader, gradient, &in->bands.gradient))
        return false;
    if (interval || gradient)
        in->bands_offset = (interval ? interval : gradient)->offset;
    return mx_claim_read_truth(in->reader, are_assumed, &in->bands.are_assumed);
}

bool mx_claim_apply_bands(mx_claim_reader *in)
{
    if (mx_bands_read(in->task, in->claim.flat, in->bands, in->reader->fault)) {
        in->reader->fault->offset = in->bands_offset;
        return false;
    }
    mx_flat_apply_bands(in->claim.flat);
    return true;
}

bool mx_claim_note_answer(mx_claim_reader *in, const mx_sexp *at, uint32_t position)
{
    const mx_query *query = in->reader->script->queries->pdata[position];
    if (mx_map_get(&in->answered, position + 1))
        return mx_refuse(in->reader, at, "the query '%s' is answered twice", query->name);
    mx_map_put(&in->answered, position + 1, 1);
    return true;
}

static void name_all(GHashTable *table, const mx_flat *flat, const mx_list *variables)
{
    for (uint32_t i = 0; i < variables->count; i++)
        g_hash_table_insert(table, (char *)mx_flat_name(flat, variables->items[i]),
                            GUINT_TO_POINTER(variables->items[i]));
}

static void clear_definition(void *definition)
{
    mx_list_clear(&((mx_definition *)definition)->parameters);
}

bool mx_claim_open(mx_claim_reader *in, mx_claim_kind kind, uint32_t position, uint32_t index)
{
    const mx_query *query = in->reader->script->queries->pdata[position];
    if (!in->listener->wants(in->listener->context, query, index))
        return false;
    in->claim = (mx_claim){.kind = kind,
                           .index = index,
                           .position = position,
                           .flat = mx_flat_new(in->reader->script, query),
                           .inexact = in->listener->inexact,
                           .definitions = g_array_new(FALSE, FALSE, sizeof(mx_definition))};
    g_array_set_clear_func(in->claim.definitions, clear_definition);
    in->claim.flat->is_strict = in->is_strict && !query->seeks_deadlock;
    in->variables = g_hash_table_new(g_str_hash, g_str_equal);
    name_all(in->variables, in->claim.flat, &in->claim.flat->variables);
    return true;
}

bool mx_claim_close(mx_claim_reader *in, bool is_read)
{
    if (is_read)
        in->listener->take(in->listener->context, &in->claim);
    g_hash_table_unref(in->variables);
    g_array_unref(in->claim.definitions);
    mx_trace_clear(&in->claim.trace);
    mx_map_clear(&in->claim.reached);
    mx_safety_clear(&in->claim.safety);
    mx_flat_free(in->claim.flat);
    return is_read;
}

static bool read_count(mx_reader *reader, const mx_sexp *sexp, const char *name, uint32_t least,
                       uint32_t most, uint32_t *count)
{
    *count = least;
    return !sexp || (mx_read_numeral(reader, sexp, count) && least <= *count && *count <= most) ||
           mx_refuse(reader, sexp, "%s is a whole number from %u to %u", name, least, most);
}

bool mx_claim_read_shape(mx_claim_reader *in, const mx_sexp *k, const mx_sexp *rounds,
                         const mx_sexp *simple_path)
{
    mx_claim *claim = &in->claim;
    uint32_t round_count = 0;
    if (!read_count(in->reader, k, "k", 1, MX_MAX_CERTIFICATE_K, &claim->certificate.k) ||
        !read_count(in->reader, rounds, "rounds", 0, MX_MAX_ROUNDS, &round_count))
        return false;
    if (!mx_claim_read_truth(in->reader, simple_path, &claim->certificate.simple_path))
        return false;
    mx_safety_init(&claim->safety, claim->flat, round_count);
    return true;
}

/* The task's globals, and each rigid symbol again under its flat name, which differs if a variable
 * hides it. */
static GHashTable *globals_with_flat_names(const mx_reader *reader, const mx_flat *flat)
{
    GHashTable *globals = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter all;
    g_hash_table_iter_init(&all, reader->globals);
    for (gpointer name, global; g_hash_table_iter_next(&all, &name, &global);)
        g_hash_table_insert(globals, name, global);
    for (uint32_t i = 0; i < reader->script->rigids.count; i++) {
        mx_term rigid = reader->script->rigids.items[i];
        g_hash_table_insert(
            globals, (char *)mx_flat_name(flat, rigid),
            g_hash_table_lookup(reader->globals, mx_symbol_of(reader->terms, rigid)->name));
    }
    return globals;
}

GHashTable *mx_claim_enter_state(mx_claim_reader *in, const mx_list *variables)
{
    GHashTable *own_globals = in->reader->globals;
    in->reader->globals = globals_with_flat_names(in->reader, in->claim.flat);
    name_all(in->reader->variables, in->claim.flat, variables);
    return own_globals;
}

void mx_claim_leave_state(mx_claim_reader *in, GHashTable *own_globals)
{
    g_hash_table_remove_all(in->reader->variables);
    g_hash_table_unref(in->reader->globals);
    in->reader->globals = own_globals;
}

bool mx_claim_read_invariant(mx_claim_reader *in, const mx_sexp *invariant)
{
    mx_reader *reader = in->reader;
    mx_claim *claim = &in->claim;
    GHashTable *globals = mx_claim_enter_state(in, &claim->safety.variables);
    claim->certificate.invariant = mx_read_term_as(reader, invariant, reader->terms->sorts.boolean);
    mx_claim_leave_state(in, globals);
    claim->has_certificate = claim->certificate.invariant != MX_NO_TERM;
    return claim->has_certificate;
}

mx_claim_reader mx_claim_reader_new(mx_task *task, const mx_claim_listener *listener)
{
    g_hash_table_remove_all(task->reader.variables);
    task->reader.theories = MX_THEORY_ALL;
    task->reader.reads_values = true;
    task->reader.no_primes_in = "evidence";
    return (mx_claim_reader){.task = task, .reader = &task->reader, .listener = listener};
}

bool mx_claims_read(mx_task *task, const char *source, size_t length,
                    const mx_claim_listener *listener)
{
    mx_claim_reader in = mx_claim_reader_new(task, listener);
    char first = source[strspn(source, " \t\r\n")];
    mx_sexp syntax;
    bool ok = first == '{' || first == '['
                  ? mx_parse_raw_json(&in.arena, source, length, &syntax, &task->fault) &&
                        mx_claims_read_job(&in, &syntax)
                  : mx_parse_text(&in.arena, source, length, &syntax, &task->fault) &&
                        mx_claims_read_responses(&in, &syntax);
    mx_map_clear(&in.answered);
    mx_arena_clear(&in.arena);
    return ok;
}
