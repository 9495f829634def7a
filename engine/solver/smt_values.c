/* The expected sort leads the way, since solvers spell one value in many ways. Nothing here is
 * trusted: a value that is misread makes a trace fail its replay. */
#include "engine/solver/smt_values.h"

#include "engine/model/value.h"

#include <string.h>

/* Of constructors and arithmetic. Stores and `let` may nest to any depth. */
enum { MOST_DEPTH = 2000 };

typedef struct {
    const mx_dialogue *reply;
    mx_portable *portable;
    mx_terms *terms;
    mx_elements *elements;
    mx_term asked;
    GHashTable *bindings; /* from a `let` name, which solvers never reuse, to its position */
    mx_map done;          /* by position + 1 */
    uint32_t depth;
} reader;

static mx_term read_value(reader *in, uint32_t at, const mx_sort *sort);

static uint32_t item(const reader *in, uint32_t list, uint32_t index)
{
    return mx_reply_item(in->reply, list, index);
}

static const char *text_of(const reader *in, uint32_t at)
{
    return mx_reply_text(in->reply, at);
}

/* Looks through `let`, its names and `as`. A name leads only back, so the count bounds the work. */
static uint32_t resolve(reader *in, uint32_t at)
{
    for (guint step = 0; step < in->reply->tokens->len; step++) {
        uint32_t bound = GPOINTER_TO_UINT(g_hash_table_lookup(in->bindings, text_of(in, at)));
        if (bound) {
            at = bound;
        } else if (mx_reply_starts(in->reply, at, "as")) {
            at = item(in, at, 1);
        } else if (mx_reply_starts(in->reply, at, "let") && item(in, at, 2) != MX_NO_ITEM) {
            uint32_t list = item(in, at, 1);
            const uint32_t *ends = in->reply->ends.items;
            for (uint32_t pair = list + 1; pair < ends[list]; pair = ends[pair])
                g_hash_table_insert(in->bindings, (char *)text_of(in, item(in, pair, 0)),
                                    GUINT_TO_POINTER(item(in, pair, 1)));
            at = item(in, at, 2);
        } else {
            return at;
        }
    }
    return MX_NO_ITEM;
}

/* Digits with at most one point. */
static mx_term read_digits(const reader *in, const char *text, int base, const mx_sort *sort)
{
    const char *point = sort->kind == MX_SORT_REAL ? strchr(text, '.') : NULL;
    g_autoptr(GString) digits = g_string_new(text);
    if (point)
        g_string_erase(digits, point - text, 1);
    mpq_t number;
    mpq_init(number);
    mpz_ui_pow_ui(mpq_denref(number), 10, point ? strlen(point + 1) : 0);
    bool is_number = mpz_set_str(mpq_numref(number), digits->str, base) == 0;
    mpq_canonicalize(number);
    mx_term term = is_number ? mx_rational(in->terms, sort, number) : MX_NO_TERM;
    mpq_clear(number);
    return term;
}

static mx_term read_bits(const reader *in, uint32_t at, const mx_sort *sort)
{
    bool is_indexed = mx_reply_starts(in->reply, at, "_");
    const char *text = text_of(in, is_indexed ? item(in, at, 1) : at);
    int base = g_str_has_prefix(text, "#b")                 ? 2
               : g_str_has_prefix(text, "#x")               ? 16
               : is_indexed && g_str_has_prefix(text, "bv") ? 10
                                                            : 0;
    return base ? read_digits(in, text + 2, base, sort) : MX_NO_TERM;
}

/* NOLINTBEGIN(misc-no-recursion): the depth is limited */
static mx_term read_number(reader *in, uint32_t at, const mx_sort *sort)
{
    bool negates = mx_reply_starts(in->reply, at, "-") && item(in, at, 2) == MX_NO_ITEM;
    bool divides = mx_reply_starts(in->reply, at, "/") && sort->kind == MX_SORT_REAL;
    if (!negates && !divides)
        return read_digits(in, text_of(in, at), 10, sort);
    mx_term top = read_value(in, item(in, at, 1), sort);
    mx_term bottom =
        negates ? mx_small(in->terms, sort, -1) : read_value(in, item(in, at, 2), sort);
    if (!top || !bottom || mpq_sgn(mx_number_of(in->terms, bottom)) == 0)
        return MX_NO_TERM;
    mpq_t ratio;
    mpq_init(ratio);
    mpq_div(ratio, mx_number_of(in->terms, top), mx_number_of(in->terms, bottom));
    mx_term term = mx_rational(in->terms, sort, ratio);
    mpq_clear(ratio);
    return term;
}

static mx_term read_array(reader *in, uint32_t at, const mx_sort *sort)
{
    g_auto(mx_map) cells = {0};
    for (guint count = 0; mx_reply_starts(in->reply, at, "store"); count++) {
        uint32_t under = resolve(in, item(in, at, 1));
        mx_term index = read_value(in, item(in, at, 2), sort->index);
        mx_term element = read_value(in, item(in, at, 3), sort->element);
        if (!index || !element || count == in->reply->tokens->len)
            return MX_NO_TERM;
        if (!mx_map_get(&cells, index))
            mx_map_put(&cells, index, element);
        at = under;
    }
    mx_term otherwise = g_str_equal(text_of(in, resolve(in, item(in, at, 0))), "const")
                            ? read_value(in, item(in, at, 1), sort->element)
                            : MX_NO_TERM;
    return otherwise ? mx_value_array(in->terms, sort, &cells, otherwise) : MX_NO_TERM;
}

static mx_term read_construction(reader *in, uint32_t at, const mx_sort *sort)
{
    uint32_t head = item(in, at, 0);
    const char *name = text_of(in, head == MX_NO_ITEM ? at : resolve(in, head));
    const mx_constructor *copies = mx_portable_sort(in->portable, sort)->constructors;
    uint32_t index = 0;
    while (index < sort->constructor_count && !g_str_equal(copies[index].name, name))
        index++;
    if (index == sort->constructor_count)
        return MX_NO_TERM;
    g_auto(mx_list) fields = {0};
    for (uint32_t i = 0; i < sort->constructors[index].field_count; i++) {
        mx_list_push(&fields,
                     read_value(in, item(in, at, i + 1), sort->constructors[index].fields[i].sort));
        if (!mx_list_last(&fields))
            return MX_NO_TERM;
    }
    return mx_term_make(in->terms, MX_CONSTRUCT, sort, index, fields.items, fields.count);
}

/* Element 0 is the default value, so it is kept for what the solver has said nothing about. Not
 * every solver reads its own names back, so an element goes by the term that has it, if one does.
 */
static mx_term read_element(const reader *in, uint32_t at, const mx_sort *sort)
{
    const char *name = text_of(in, at);
    if (!*name || g_str_equal(name, "("))
        return MX_NO_TERM;
    g_autofree char *key = g_strdup_printf("%u %s", sort->id, name);
    mx_term element = GPOINTER_TO_UINT(g_hash_table_lookup(in->elements->by_name, key));
    if (!element) {
        element = mx_term_make(in->terms, MX_ELEMENT, sort, ++in->elements->count, NULL, 0);
        g_hash_table_insert(in->elements->by_name, g_steal_pointer(&key),
                            GUINT_TO_POINTER(element));
        mx_map_put(&in->portable->copies, element,
                   in->depth == 1 ? in->asked
                                  : mx_variable_new(in->portable->terms, name,
                                                    mx_portable_sort(in->portable, sort)));
    }
    return element;
}

static mx_term read_resolved(reader *in, uint32_t at, const mx_sort *sort)
{
    switch (sort->kind) {
    case MX_SORT_BOOL:
        return g_str_equal(text_of(in, at), "true")    ? MX_TRUE
               : g_str_equal(text_of(in, at), "false") ? MX_FALSE
                                                       : MX_NO_TERM;
    case MX_SORT_BITS:
        return read_bits(in, at, sort);
    case MX_SORT_ARRAY:
        return read_array(in, at, sort);
    case MX_SORT_DATATYPE:
        return read_construction(in, at, sort);
    case MX_SORT_DECLARED:
        return read_element(in, at, sort);
    default:
        return read_number(in, at, sort);
    }
}

static mx_term read_value(reader *in, uint32_t at, const mx_sort *sort)
{
    at = resolve(in, at);
    if (at == MX_NO_ITEM || in->depth == MOST_DEPTH)
        return MX_NO_TERM;
    mx_term value = mx_map_get(&in->done, at + 1);
    if (value && mx_sort_of(in->terms, value) == sort)
        return value;
    in->depth++;
    value = read_resolved(in, at, sort);
    in->depth--;
    if (value)
        mx_map_put(&in->done, at + 1, value);
    return value;
}
/* NOLINTEND(misc-no-recursion) */

mx_term mx_reply_value(const mx_dialogue *dialogue, uint32_t at, const mx_sort *sort, mx_term asked,
                       mx_portable *portable, mx_elements *elements)
{
    g_autoptr(GHashTable) bindings = g_hash_table_new(g_str_hash, g_str_equal);
    reader in = {dialogue, portable, portable->from, elements, asked, .bindings = bindings};
    mx_term value = read_value(&in, at, sort);
    mx_map_clear(&in.done);
    return value;
}
