#include "engine/solver/portable.h"

#include "engine/model/evaluate.h"
#include "engine/model/walk.h"

#include <string.h>

enum { MAX_NAME_BYTES = 80 };

/* The prefix makes it unique; the rest only helps a reader. */
G_GNUC_PRINTF(3, 4)
static const char *safe_name(mx_portable *portable, const char *name, const char *prefix, ...)
{
    g_autoptr(GString) text = g_string_new("");
    va_list arguments;
    va_start(arguments, prefix);
    g_string_vprintf(text, prefix, arguments);
    va_end(arguments);
    g_autofree char *hint = g_strndup(name, MAX_NAME_BYTES);
    g_string_append(text, g_strcanon(hint, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS ".!-", '_'));
    return mx_arena_text(&portable->terms->arena, text->str, text->len);
}

static mx_sort *copy_of_sort(const mx_portable *portable, const mx_sort *sort)
{
    return portable->sorts->pdata[sort->id - 1];
}

/* An array's parts have lower ids, so they are copied already. */
static const mx_sort *copy_sort(mx_portable *portable, const mx_sort *sort)
{
    mx_sorts *sorts = &portable->terms->sorts;
    switch (sort->kind) {
    case MX_SORT_BOOL:
        return sorts->boolean;
    case MX_SORT_INT:
        return sorts->integer;
    case MX_SORT_REAL:
        return sorts->real;
    case MX_SORT_BITS:
        return mx_sort_bits(sorts, sort->width);
    case MX_SORT_ARRAY:
        return mx_sort_array(sorts, copy_of_sort(portable, sort->index),
                             copy_of_sort(portable, sort->element));
    default:
        return mx_sort_named(sorts, sort->kind, safe_name(portable, sort->name, "S%u.", sort->id),
                             NULL, 0);
    }
}

static void copy_constructors(mx_portable *portable, const mx_sort *sort)
{
    mx_arena *arena = &portable->terms->arena;
    mx_sort *copy = copy_of_sort(portable, sort);
    copy->constructor_count = sort->constructor_count;
    copy->constructors = mx_arena_take(arena, sort->constructor_count * sizeof(mx_constructor));
    for (uint32_t i = 0; i < sort->constructor_count; i++) {
        const mx_constructor *own = &sort->constructors[i];
        mx_field *fields = mx_arena_take(arena, own->field_count * sizeof *fields);
        for (uint32_t j = 0; j < own->field_count; j++)
            fields[j] =
                (mx_field){safe_name(portable, own->fields[j].name, "S%uc%uf%u.", sort->id, i, j),
                           copy_of_sort(portable, own->fields[j].sort)};
        copy->constructors[i] = (mx_constructor){
            safe_name(portable, own->name, "S%uc%u.", sort->id, i), own->field_count, fields};
    }
}

static void copy_new_sorts(mx_portable *portable)
{
    const GPtrArray *all = portable->from->sorts.all;
    guint first = portable->sorts->len;
    for (guint i = first; i < all->len; i++)
        g_ptr_array_add(portable->sorts, (gpointer)copy_sort(portable, all->pdata[i]));
    for (guint i = first; i < all->len; i++)
        copy_constructors(portable, all->pdata[i]);
}

void mx_portable_init(mx_portable *portable, mx_terms *from)
{
    *portable = (mx_portable){.from = from, .terms = mx_terms_new(), .sorts = g_ptr_array_new()};
}

void mx_declared_clear(mx_declared *declared)
{
    mx_map_clear(&declared->terms);
    mx_map_clear(&declared->sorts);
    mx_map_clear(&declared->symbols);
    mx_list_clear(&declared->fields);
}

const mx_sort *mx_portable_sort(mx_portable *portable, const mx_sort *sort)
{
    copy_new_sorts(portable);
    return copy_of_sort(portable, sort);
}

void mx_portable_clear(mx_portable *portable)
{
    mx_terms_free(portable->terms);
    g_ptr_array_unref(portable->sorts);
    mx_map_clear(&portable->copies);
    mx_map_clear(&portable->symbols);
}

void mx_portable_name(mx_portable *portable, mx_term variable, uint32_t number, const char *name,
                      uint32_t state)
{
    g_autofree char *full =
        g_strdup_printf("%s@%u", safe_name(portable, name, "v%u.", number), state);
    const mx_sort *sort = mx_portable_sort(portable, mx_sort_of(portable->from, variable));
    mx_map_put(&portable->copies, variable, mx_variable_new(portable->terms, full, sort));
}

static mx_term copy_rigid(mx_portable *portable, mx_term term)
{
    uint32_t key = mx_node_of(portable->from, term).index + 1;
    const mx_symbol *symbol = mx_symbol_of(portable->from, term);
    if (!mx_map_get(&portable->symbols, key)) {
        g_autofree const mx_sort **domain = g_new(const mx_sort *, symbol->arity);
        for (uint32_t i = 0; i < symbol->arity; i++)
            domain[i] = copy_of_sort(portable, symbol->domain[i]);
        mx_map_put(&portable->symbols, key,
                   mx_rigid_new(portable->terms, safe_name(portable, symbol->name, "r%u.", key),
                                domain, symbol->arity, copy_of_sort(portable, symbol->sort)));
    }
    return mx_map_get(&portable->symbols, key);
}

/* cvc5 wants a literal in a constant array, so one such as (bvnot #x00) is worked out. */
static mx_term as_literal(mx_portable *portable, mx_term element, mx_term copy)
{
    if (mx_has(portable->from, element, MX_HAS_SYMBOL))
        return copy;
    g_auto(mx_map) open_choices = {0};
    g_auto(mx_evaluator) evaluator = {.terms = portable->from, .rigid = &open_choices};
    mx_term value = mx_evaluate(&evaluator, element);
    if (!value || open_choices.count || mx_op_of(portable->from, value) != MX_NUMBER)
        return copy;
    return mx_rational(portable->terms, mx_sort_of(portable->terms, copy),
                       mx_number_of(portable->from, value));
}

static uint32_t copy_node(void *context, mx_term term, const uint32_t *args)
{
    mx_portable *portable = context;
    mx_node node = mx_node_of(portable->from, term);
    const mx_sort *sort = mx_portable_sort(portable, node.sort);
    switch (node.op) {
    case MX_ALGEBRAIC:
    case MX_ELEMENT:
        return MX_NO_TERM;
    case MX_NUMBER:
        return mx_rational(portable->terms, sort, mx_number_of(portable->from, term));
    case MX_VARIABLE:
    case MX_NEXT:
        return node.flags & MX_HAS_RIGID
                   ? copy_rigid(portable, term)
                   : mx_variable_new(portable->terms, safe_name(portable, "", "x%u", term), sort);
    case MX_APPLY:
        return mx_apply(portable->terms, copy_rigid(portable, term), args);
    case MX_CONST_ARRAY:
        return mx_term_make(portable->terms, node.op, sort, 0,
                            (mx_term[]){as_literal(portable, node.args[0], args[0])}, 1);
    default:
        return mx_term_make(portable->terms, node.op, sort, node.index, args, node.arity);
    }
}

mx_term mx_portable_copy(mx_portable *portable, mx_term term)
{
    return mx_walk(portable->from, term, &portable->copies, copy_node, portable);
}

static void note_sort(const mx_sort *sort, mx_map *seen, mx_list *ids)
{
    if (sort && !mx_map_get(seen, sort->id)) {
        mx_map_put(seen, sort->id, 1);
        mx_list_push(ids, sort->id);
    }
}

/* Adds to `ids`, which `seen` has, every sort that they are built from, and sorts them. */
static void close_sorts(const mx_sorts *sorts, mx_map *seen, mx_list *ids)
{
    for (uint32_t at = 0; at < ids->count; at++) {
        const mx_sort *sort = sorts->all->pdata[ids->items[at] - 1];
        note_sort(sort->index, seen, ids);
        note_sort(sort->element, seen, ids);
        for (uint32_t i = 0; i < sort->constructor_count; i++)
            for (uint32_t j = 0; j < sort->constructors[i].field_count; j++)
                note_sort(sort->constructors[i].fields[j].sort, seen, ids);
    }
    mx_list_sort_unique(ids);
}

typedef struct {
    const mx_sort *sort;
    mx_list needs; /* the ids of the sorts that it is built from, and its own */
} named_sort;

/* A sort needs more than any that it is built from, or the same if they are mutually recursive. */
static gint compare_needs(gconstpointer left, gconstpointer right)
{
    const mx_list *a = &((const named_sort *)left)->needs, *b = &((const named_sort *)right)->needs;
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    return memcmp(a->items, b->items, a->count * sizeof *a->items);
}

static void declare_datatypes(GString *out, const named_sort *group, guint count)
{
    g_string_append(out, "(declare-datatypes (");
    for (guint at = 0; at < count; at++)
        g_string_append_printf(out, "%s(%s 0)", at ? " " : "", group[at].sort->text);
    g_string_append(out, ") (");
    for (guint at = 0; at < count; at++) {
        for (uint32_t i = 0; i < group[at].sort->constructor_count; i++) {
            const mx_constructor *constructor = &group[at].sort->constructors[i];
            g_string_append_printf(out, "%s(%s", i ? " " : "\n  (", constructor->name);
            for (uint32_t j = 0; j < constructor->field_count; j++)
                g_string_append_printf(out, " (%s %s)", constructor->fields[j].name,
                                       constructor->fields[j].sort->text);
            g_string_append_c(out, ')');
        }
        g_string_append_c(out, ')');
    }
    g_string_append(out, "))\n");
}

static void clear_named_sort(void *named)
{
    mx_list_clear(&((named_sort *)named)->needs);
}

static void declare_sorts(GString *out, const mx_sorts *sorts, const mx_list *ids)
{
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(named_sort));
    g_array_set_clear_func(named, clear_named_sort);
    for (uint32_t i = 0; i < ids->count; i++) {
        named_sort next = {sorts->all->pdata[ids->items[i] - 1], {0}};
        if (next.sort->kind == MX_SORT_DECLARED)
            g_string_append_printf(out, "(declare-sort %s 0)\n", next.sort->text);
        if (next.sort->kind != MX_SORT_DATATYPE)
            continue;
        g_auto(mx_map) seen = {0};
        note_sort(next.sort, &seen, &next.needs);
        close_sorts(sorts, &seen, &next.needs);
        g_array_append_val(named, next);
    }
    g_array_sort(named, compare_needs);
    for (guint first = 0, count; first < named->len; first += count) {
        const named_sort *group = &g_array_index(named, named_sort, first);
        for (count = 1; first + count < named->len && !compare_needs(group, group + count);)
            count++;
        declare_datatypes(out, group, count);
    }
}

void mx_portable_declare(GString *out, const mx_portable *portable, const mx_list *copies,
                         mx_declared *declared)
{
    const mx_terms *terms = portable->terms;
    g_auto(mx_list) parts = {0};
    g_auto(mx_list) sorts = {0};
    g_auto(mx_list) symbols = {0};
    for (uint32_t i = 0; i < copies->count; i++)
        mx_subterms(terms, copies->items[i], &declared->terms, &parts);
    for (uint32_t i = 0; i < parts.count; i++) {
        mx_node node = mx_node_of(terms, parts.items[i]);
        note_sort(node.sort, &declared->sorts, &sorts);
        if (node.op == MX_FIELD)
            mx_list_push(&declared->fields, parts.items[i]);
        if ((node.op == MX_VARIABLE || node.op == MX_APPLY) &&
            !mx_map_get(&declared->symbols, node.index + 1)) {
            mx_map_put(&declared->symbols, node.index + 1, 1);
            mx_list_push(&symbols, node.index);
        }
    }
    close_sorts(&terms->sorts, &declared->sorts, &sorts);
    declare_sorts(out, &terms->sorts, &sorts);
    mx_list_sort_unique(&symbols);
    for (uint32_t i = 0; i < symbols.count; i++) {
        const mx_symbol *symbol = terms->symbols->pdata[symbols.items[i]];
        g_string_append_printf(out, "(declare-fun %s (", symbol->name);
        for (uint32_t j = 0; j < symbol->arity; j++)
            g_string_append_printf(out, "%s%s", j ? " " : "", symbol->domain[j]->text);
        g_string_append_printf(out, ") %s)\n", symbol->sort->text);
    }
}
