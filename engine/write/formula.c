#include "engine/write/formula.h"

#include "engine/model/smtlib.h"

/* In characters. Shared parts can make a formula's text exponentially long. */
enum { LONGEST_TEXT = 400 };

static void write_atom(GString *out, mx_terms *terms, mx_ltl_part part)
{
    if (part.text) {
        g_string_append(out, part.text);
        return;
    }
    mx_write_term(out, &(mx_style){.terms = terms}, part.atom);
    if (!g_regex_match_simple("^(?![A-Z]$)[A-Za-z_][A-Za-z0-9_.]*$", out->str, G_REGEX_RAW, 0))
        g_string_append_c(g_string_prepend_c(out, '{'), '}');
}

static void write_operand(GString *out, const mx_ltl *formula, const GPtrArray *texts,
                          uint32_t position, int least_binding)
{
    bool is_bare = mx_ltl_operators[formula->parts[position].op].binding >= least_binding;
    g_string_append_printf(out, is_bare ? "%s" : "(%s)", (const char *)texts->pdata[position]);
}

static GPtrArray *texts_of(mx_terms *terms, const mx_ltl *formula)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < formula->count; i++) {
        mx_ltl_part part = formula->parts[i];
        const mx_ltl_operator *row = &mx_ltl_operators[part.op];
        GString *out = g_string_new("");
        if (row->arity == 0) {
            write_atom(out, terms, part);
        } else if (row->arity == 1) {
            g_string_append_printf(out, part.op == MX_LTL_NOT ? "%s" : "%s ", row->spelling);
            write_operand(out, formula, texts, part.left, row->binding);
        } else {
            write_operand(out, formula, texts, part.left, row->binding + row->groups_right);
            g_string_append_printf(out, " %s ", row->spelling);
            write_operand(out, formula, texts, part.right, row->binding + !row->groups_right);
        }
        if (g_utf8_strlen(out->str, -1) > LONGEST_TEXT) {
            g_string_truncate(
                out, (size_t)(g_utf8_offset_to_pointer(out->str, LONGEST_TEXT) - out->str));
            g_string_append(out, "...");
        }
        g_ptr_array_add(texts, g_string_free(out, FALSE));
    }
    return texts;
}

char *mx_formula_text(mx_terms *terms, const mx_ltl *formula)
{
    if (formula->text)
        return g_strdup(formula->text);
    g_autoptr(GPtrArray) texts = texts_of(terms, formula);
    return g_ptr_array_steal_index(texts, texts->len - 1);
}

json_t *mx_subformulas_to_json(mx_terms *terms, const mx_ltl *formula, const mx_list *truths)
{
    g_autoptr(GPtrArray) texts = texts_of(terms, formula);
    g_auto(mx_map) listed = {0};
    g_auto(mx_list) open = {0}; /* pairs of a position and its depth */
    json_t *rows = json_array();
    mx_list_append(&open, (uint32_t[]){formula->count - 1, 0}, 2);
    while (open.count) {
        uint32_t depth = mx_list_pop(&open), position = mx_list_pop(&open);
        if (mx_map_get(&listed, position + 1))
            continue;
        mx_map_put(&listed, position + 1, 1);
        json_t *holds = json_array();
        for (size_t at = position; at < truths->count; at += formula->count)
            json_array_append_new(holds, json_boolean(truths->items[at]));
        json_array_append_new(rows, json_pack("{s:s, s:i, s:o}", "formula", texts->pdata[position],
                                              "depth", (int)depth, "holds", holds));
        mx_ltl_part part = formula->parts[position];
        for (uint32_t i = mx_ltl_operators[part.op].arity; i > 0; i--)
            mx_list_append(&open, (uint32_t[]){i == 2 ? part.right : part.left, depth + 1}, 2);
    }
    return rows;
}
