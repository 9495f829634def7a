#include "engine/model/smtlib.h"

#include "engine/model/name.h"
#include "engine/model/walk.h"

#include <string.h>

typedef struct {
    GString *out;
    const mx_style *style;
    mx_terms *terms;
    mx_map shared;   /* from a term to the number in its `let` name */
    GString *prefix; /* of those names */
} printer;

static void write_digits(GString *out, mpz_srcptr number, int base, size_t at_least)
{
    char *text = g_malloc(mpz_sizeinbase(number, base) + 2);
    const char *digits = mpz_get_str(text, base, number) + (mpz_sgn(number) < 0);
    for (size_t length = strlen(digits); length < at_least; length++)
        g_string_append_c(out, '0');
    g_string_append(out, digits);
    g_free(text);
}

static void write_number(GString *out, const mx_sort *sort, mpq_srcptr number)
{
    if (sort->kind == MX_SORT_BITS) {
        g_string_append(out, "#b");
        write_digits(out, mpq_numref(number), 2, sort->width);
        return;
    }
    bool is_negative = mpq_sgn(number) < 0, is_fraction = mpz_cmp_ui(mpq_denref(number), 1) != 0;
    g_string_append(out, is_negative ? "(- " : "");
    g_string_append(out, is_fraction ? "(/ " : "");
    write_digits(out, mpq_numref(number), 10, 1);
    g_string_append(out, sort->kind == MX_SORT_REAL ? ".0" : "");
    if (is_fraction) {
        g_string_append_c(out, ' ');
        write_digits(out, mpq_denref(number), 10, 1);
        g_string_append(out, ".0)");
    }
    g_string_append(out, is_negative ? ")" : "");
}

static void write_plain_ratio(GString *out, mpq_srcptr number)
{
    g_string_append(out, mpq_sgn(number) < 0 ? "(/ (- " : "(/ ");
    write_digits(out, mpq_numref(number), 10, 1);
    g_string_append(out, mpq_sgn(number) < 0 ? ") " : " ");
    write_digits(out, mpq_denref(number), 10, 1);
    g_string_append_c(out, ')');
}

static void write_symbol(const printer *print, mx_term term)
{
    const mx_flat *flat = print->style->flat;
    const char *name = flat ? mx_flat_name(flat, mx_current(print->terms, term)) : NULL;
    mx_name_write(print->out, name ? name : mx_symbol_of(print->terms, term)->name);
    g_string_append(print->out, mx_op_of(print->terms, term) == MX_NEXT ? "'" : "");
}

static void write_constructor(const printer *print, const mx_sort *sort, uint32_t index)
{
    /* `as` fixes the parameters, and reaches past a variable of the same name. */
    const char *name = sort->constructors[index].name;
    const mx_flat *flat = print->style->flat;
    bool qualifies = sort->parameter_count || (flat && g_hash_table_contains(flat->taken, name));
    g_string_append(print->out, qualifies ? "(as " : "");
    mx_name_write(print->out, name);
    if (qualifies)
        g_string_append_printf(print->out, " %s)", sort->text);
}

/* A whole leaf, or what an application starts with. */
static void write_head(const printer *print, mx_term term)
{
    GString *out = print->out;
    mx_node node = mx_node_of(print->terms, term);
    const mx_sort *operand = node.arity ? mx_sort_of(print->terms, node.args[0]) : node.sort;
    switch (node.op) {
    case MX_BOOL:
        g_string_append(out, term == MX_TRUE ? "true" : "false");
        break;
    case MX_NUMBER:
        write_number(out, node.sort, mx_number_of(print->terms, term));
        break;
    case MX_ALGEBRAIC:
        g_string_append(out, mx_symbol_of(print->terms, term)->name);
        break;
    case MX_ELEMENT:
        g_string_append_printf(out, "(as @%u %s)", node.index, node.sort->text);
        break;
    case MX_VARIABLE:
    case MX_NEXT:
    case MX_APPLY:
        write_symbol(print, term);
        break;
    case MX_CONSTRUCT:
        write_constructor(print, node.sort, node.index);
        break;
    case MX_FIELD:
        mx_name_write(out, operand->constructors[node.index / MX_MAX_FIELDS]
                               .fields[node.index % MX_MAX_FIELDS]
                               .name);
        break;
    case MX_IS:
        g_string_append(out, "(_ is ");
        mx_name_write(out, operand->constructors[node.index].name);
        g_string_append_c(out, ')');
        break;
    case MX_CONST_ARRAY:
        g_string_append_printf(out, "(as const %s)", node.sort->text);
        break;
    case MX_EXTRACT:
        g_string_append_printf(out, "(_ extract %u %u)", node.index + node.sort->width - 1,
                               node.index);
        break;
    case MX_SIGN_EXTEND:
        g_string_append_printf(out, "(_ sign_extend %u)", node.sort->width - operand->width);
        break;
    default:
        g_string_append(out, mx_op_name(node.op));
    }
}

/* Writes `root` out, and its shared subterms by name. `open` holds pairs: a term, and how many of
 * its operands are written. */
static void write_tree(const printer *print, mx_term root)
{
    g_auto(mx_list) open = {0};
    uint32_t constant_arrays = 0; /* that are open */
    mx_list_append(&open, (uint32_t[]){root, 0}, 2);
    while (open.count) {
        mx_term term = open.items[open.count - 2];
        uint32_t written = open.items[open.count - 1]++;
        uint32_t name = term == root ? 0 : mx_map_get(&print->shared, term);
        mx_node node = mx_node_of(print->terms, term);
        if (name) {
            g_string_append_printf(print->out, "%s%u", print->prefix->str, name);
        } else if (node.op == MX_NUMBER && node.sort->kind == MX_SORT_REAL && constant_arrays &&
                   print->style->is_portable) {
            write_plain_ratio(print->out, mx_number_of(print->terms, term));
        } else if (written == 0) {
            constant_arrays += node.op == MX_CONST_ARRAY;
            g_string_append(print->out, node.arity ? "(" : "");
            write_head(print, term);
        }
        if (!name && written < node.arity) {
            g_string_append_c(print->out, ' ');
            mx_list_append(&open, (uint32_t[]){node.args[written], 0}, 2);
        } else {
            g_string_append(print->out, !name && node.arity ? ")" : "");
            constant_arrays -= !name && node.op == MX_CONST_ARRAY;
            open.count -= 2;
        }
    }
}

/* Short terms read better repeated than named. */
static bool is_worth_naming(const mx_terms *terms, mx_term term)
{
    mx_node node = mx_node_of(terms, term);
    for (uint32_t i = 0; i < node.arity; i++)
        if (mx_node_of(terms, node.args[i]).arity > 0)
            return true;
    return node.arity > 3 || node.sort->width > 64;
}

/* Groups the terms to name into layers, each using names from earlier layers only. */
static GPtrArray *find_layers(const mx_terms *terms, mx_term root)
{
    g_auto(mx_map) seen = {0};
    g_auto(mx_map) uses = {0};
    g_auto(mx_map) layer_of = {0}; /* how many layers a term needs around it */
    g_auto(mx_list) parts = {0};
    mx_subterms(terms, root, &seen, &parts);
    for (uint32_t i = 0; i < parts.count; i++) {
        mx_node node = mx_node_of(terms, parts.items[i]);
        for (uint32_t j = 0; j < node.arity; j++)
            mx_map_put(&uses, node.args[j], mx_map_get(&uses, node.args[j]) + 1);
    }
    GPtrArray *layers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t i = 0; i < parts.count; i++) {
        mx_term term = parts.items[i];
        mx_node node = mx_node_of(terms, term);
        uint32_t layer = 0;
        for (uint32_t j = 0; j < node.arity; j++)
            layer = MAX(layer, mx_map_get(&layer_of, node.args[j]));
        if (mx_map_get(&uses, term) > 1 && is_worth_naming(terms, term)) {
            if (layer == layers->len)
                g_ptr_array_add(layers, g_array_new(FALSE, FALSE, sizeof(mx_term)));
            g_array_append_val(layers->pdata[layer++], term);
        }
        mx_map_put(&layer_of, term, layer);
    }
    return layers;
}

/* Lengthens the prefix until no name of the task starts with it. */
static void avoid_names(const printer *print)
{
    for (guint i = 0; i < print->terms->symbols->len; i++) {
        const mx_symbol *symbol = print->terms->symbols->pdata[i];
        while (g_str_has_prefix(symbol->name, print->prefix->str))
            g_string_append_c(print->prefix, '?');
    }
    for (guint i = 0; i < print->terms->sorts.all->len; i++) {
        const mx_sort *sort = print->terms->sorts.all->pdata[i];
        for (uint32_t j = 0; j < sort->constructor_count; j++)
            while (g_str_has_prefix(sort->constructors[j].name, print->prefix->str))
                g_string_append_c(print->prefix, '?');
    }
}

void mx_write_term(GString *out, const mx_style *style, mx_term term)
{
    g_autoptr(GString) prefix = g_string_new("?");
    g_autoptr(GPtrArray) layers = find_layers(style->terms, term);
    printer print = {.out = out, .style = style, .terms = style->terms, .prefix = prefix};
    if (layers->len && !style->is_portable)
        avoid_names(&print);
    for (guint i = 0; i < layers->len; i++) {
        const GArray *layer = layers->pdata[i];
        g_string_append(out, "(let (");
        for (guint j = 0; j < layer->len; j++) {
            mx_term shared = g_array_index(layer, mx_term, j);
            mx_map_put(&print.shared, shared, print.shared.count + 1);
            g_string_append_printf(out, "%s(%s%u ", j ? " " : "", prefix->str, print.shared.count);
            write_tree(&print, shared);
            g_string_append_c(out, ')');
        }
        g_string_append(out, ") ");
    }
    write_tree(&print, term);
    for (guint i = 0; i < layers->len; i++)
        g_string_append_c(out, ')');
    mx_map_clear(&print.shared);
}

void mx_write_value(GString *out, mx_terms *terms, mx_term value)
{
    write_tree(&(printer){.out = out, .style = &(mx_style){.terms = terms}, .terms = terms}, value);
}
