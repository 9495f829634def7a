#include "engine/write/response.h"

#include "engine/model/name.h"
#include "engine/model/smtlib.h"

void mx_response_finish(mx_response_writer *writer)
{
    if (!writer->check)
        return;
    g_string_append(g_string_append(writer->out, writer->parts->str), ")\n");
    g_string_free(g_steal_pointer(&writer->parts), TRUE);
    writer->check = NULL;
}

static void write_string(GString *out, const char *keyword, const char *text)
{
    if (!text)
        return;
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\"", "\"\"", 0);
    g_string_append_printf(out, " :%s \"%s\"\n", keyword, escaped->str);
}

static void open_response(mx_response_writer *writer, const mx_flat *flat)
{
    mx_response_finish(writer);
    writer->check = flat->query->check;
    writer->parts = g_string_new("");
    g_string_append_printf(writer->out, "(check-system-response\n :verbosity %s\n%s",
                           writer->is_compact ? "compact" : "full",
                           flat->is_strict ? " :semantics strict\n" : "");
    write_string(writer->out, "ltl", flat->script->posing.ltl);
    if (flat->script->posing.deadlock)
        g_string_append(writer->out, " :deadlock true\n");
    write_string(writer->out, "given", flat->script->posing.lender);
    write_string(writer->out, "interval", flat->band_options.interval);
    write_string(writer->out, "gradient", flat->band_options.gradient);
    if (flat->band_options.are_assumed)
        g_string_append(writer->out, " :assume-bounds true\n");
}

static void write_trail(const mx_response_writer *writer, const mx_claim *claim, const char *kind,
                        const mx_map *states, uint32_t count, uint32_t first_number)
{
    GString *out = writer->parts;
    const mx_flat *flat = claim->flat;
    g_string_append_printf(out, " :trail (%s_%u (", kind, claim->index);
    for (uint32_t step = 0; step < count; step++) {
        g_string_append_printf(out, "\n   (%u", first_number + step);
        for (uint32_t i = 0; i < flat->variables.count; i++) {
            mx_term variable = flat->variables.items[i],
                    value = mx_map_get(&states[step], variable);
            if (!value ||
                (writer->is_compact && step && value == mx_map_get(&states[step - 1], variable)))
                continue;
            g_string_append(out, " (");
            mx_name_write(out, mx_flat_name(flat, variable));
            g_string_append_c(out, ' ');
            mx_write_value(out, flat->terms, value);
            g_string_append_c(out, ')');
        }
        g_string_append_c(out, ')');
    }
    g_string_append(out, "))\n");
}

static void write_trace(const mx_response_writer *writer, const mx_claim *claim)
{
    const mx_trace *trace = &claim->trace;
    uint32_t prefix = trace->has_loop ? MIN(trace->loop, trace->length) : trace->length;
    g_string_append_printf(writer->out, " :trace trace_%u", claim->index);
    g_string_append_printf(writer->parts, " :trace (trace_%u :prefix prefix_%u", claim->index,
                           claim->index);
    if (trace->has_loop)
        g_string_append_printf(writer->parts, " :lasso lasso_%u", claim->index);
    if (trace->has_successor)
        g_string_append_printf(writer->parts, " :successor successor_%u", claim->index);
    g_string_append(writer->parts, ")\n");
    write_trail(writer, claim, "prefix", trace->states, prefix, 0);
    if (trace->has_loop)
        write_trail(writer, claim, "lasso", trace->states + prefix, trace->length - prefix, prefix);
    if (trace->has_successor)
        write_trail(writer, claim, "successor", &trace->successor, 1, trace->length);
}

static void write_definition(GString *out, mx_terms *terms, const mx_definition *definition)
{
    g_string_append(out, "\n   (define-fun ");
    mx_name_write(out, definition->name);
    g_string_append(out, " (");
    for (uint32_t i = 0; i < definition->parameters.count; i++) {
        const mx_symbol *parameter = mx_symbol_of(terms, definition->parameters.items[i]);
        g_string_append(out, i ? " (" : "(");
        mx_name_write(out, parameter->name);
        g_string_append_printf(out, " %s)", parameter->sort->text);
    }
    g_string_append_printf(out, ") %s ", mx_sort_of(terms, definition->body)->text);
    mx_write_term(out, &(mx_style){.terms = terms}, definition->body);
    g_string_append_c(out, ')');
}

static void write_model(const mx_response_writer *writer, const mx_claim *claim)
{
    mx_terms *terms = claim->flat->terms;
    const mx_list *rigids = &claim->flat->script->rigids;
    g_string_append_printf(writer->out, " :model model_%u", claim->index);
    g_string_append_printf(writer->parts, " :model (model_%u (", claim->index);
    for (uint32_t i = 0; i < rigids->count; i++) {
        mx_definition constant = {.name = mx_symbol_of(terms, rigids->items[i])->name,
                                  .body = mx_map_get(&claim->trace.rigid, rigids->items[i])};
        if (constant.body)
            write_definition(writer->parts, terms, &constant);
    }
    for (guint i = 0; i < claim->definitions->len; i++)
        write_definition(writer->parts, terms,
                         &g_array_index(claim->definitions, mx_definition, i));
    g_string_append(writer->parts, "))\n");
}

static void write_moves(GString *out, const mx_flat *flat)
{
    g_string_append(out, "\n   :moves (");
    for (guint i = 0; i < flat->moves->len; i++) {
        const mx_term *move = flat->moves->pdata[i];
        const char *space = "";
        g_string_append(out, "\n     (");
        for (uint32_t j = 0; j < flat->variables.count; j++) {
            if (move[j] == flat->variables.items[j])
                continue;
            g_string_append_printf(out, "%s(", space);
            mx_name_write(out, mx_flat_name(flat, flat->variables.items[j]));
            mx_write_term(g_string_append_c(out, ' '),
                          &(mx_style){.terms = flat->terms, .flat = flat}, move[j]);
            g_string_append_c(out, ')');
            space = " ";
        }
        g_string_append_c(out, ')');
    }
    g_string_append_c(out, ')');
}

static void write_certificate(const mx_response_writer *writer, const mx_claim *claim)
{
    GString *out = writer->parts;
    g_string_append_printf(writer->out, " :certificate certificate_%u", claim->index);
    g_string_append_printf(out, " :certificate (certificate_%u\n   :inv ", claim->index);
    mx_write_term(out, &(mx_style){.terms = claim->flat->terms, .flat = claim->flat},
                  claim->certificate.invariant);
    if (claim->flat->query->seeks_deadlock)
        write_moves(out, claim->flat);
    g_string_append_printf(out, "\n   :k %u", claim->certificate.k);
    if (claim->safety.rounds)
        g_string_append_printf(out, " :rounds %u", claim->safety.rounds);
    g_string_append(out, claim->certificate.simple_path ? " :simple-path true)\n" : ")\n");
}

static bool has_namesake(const mx_flat *flat)
{
    for (guint i = 0; i < flat->script->queries->len; i++) {
        const mx_query *other = flat->script->queries->pdata[i];
        if (other != flat->query && g_str_equal(other->name, flat->query->name))
            return true;
    }
    return false;
}

void mx_response_add(mx_response_writer *writer, const mx_claim *claim)
{
    if (writer->check != claim->flat->query->check)
        open_response(writer, claim->flat);
    g_string_append(writer->out, " :query (");
    mx_name_write(writer->out, claim->flat->query->name);
    g_string_append_printf(writer->out, " :result %s", mx_claim_kinds[claim->kind].result);
    if (has_namesake(claim->flat))
        g_string_append_printf(writer->out, " :index %u", claim->position);
    if (claim->trace.rigid.count || claim->definitions->len)
        write_model(writer, claim);
    if (claim->has_trace)
        write_trace(writer, claim);
    if (claim->has_certificate)
        write_certificate(writer, claim);
    if (claim->is_exhaustive) /* MoXI's :certificate must have a formula */
        g_string_append(writer->out, " :proof exhaustive");
    g_string_append(writer->out, ")\n");
}
