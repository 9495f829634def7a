/* Sorts and their names. A name with parameters stands for a pattern over placeholder sorts, so
 * that using it is one substitution, however many definitions lie behind it. */
#include "engine/read/reader.h"

#include <string.h>

/* No name in a task can hold a bar. */
#define PLACEHOLDER_MARK '|'

enum { MAX_SORTS = 200000, MAX_PARAMETERS = 64 };

#define refuse_sort(reader, sexp, ...) ((void)mx_refuse(reader, sexp, __VA_ARGS__), NULL)

bool mx_check_width(mx_reader *reader, const mx_sexp *at, uint64_t width)
{
    if (width == 0)
        return mx_refuse(reader, at, "a bit-vector needs at least one bit");
    return width <= MX_MAX_WIDTH ||
           mx_refuse(reader, at, "a width of %" G_GUINT64_FORMAT " bits is past the limit of %d",
                     width, MX_MAX_WIDTH);
}

bool mx_check_theory(mx_reader *reader, const mx_sexp *at, unsigned theories, const char *what)
{
    return (reader->theories & theories) ||
           mx_refuse(reader, at, "the logic %s has no %s", reader->script->logic, what);
}

const mx_sort *mx_placeholder(mx_reader *reader, uint32_t position)
{
    g_autofree char *name = g_strdup_printf("%c%u", PLACEHOLDER_MARK, position);
    mx_sort *sort = mx_sort_named(&reader->terms->sorts, MX_SORT_DECLARED, name, NULL, 0);
    sort->placeholder = position + 1;
    return sort;
}

static const mx_sort *within_limits(mx_reader *reader, const mx_sexp *at, const mx_sort *sort)
{
    if (strlen(sort->text) > MX_MAX_SORT_BYTES)
        return refuse_sort(reader, at, "written in full, this sort is past the limit of %d bytes",
                           MX_MAX_SORT_BYTES);
    if (sort->id > MAX_SORTS)
        return refuse_sort(reader, at, "the task is past the limit of %d sorts", MAX_SORTS);
    return sort;
}

/* NOLINTNEXTLINE(misc-no-recursion): the size of a sort is limited */
const mx_sort *mx_instantiate(mx_reader *reader, const mx_sexp *at, const mx_sort *pattern,
                              const mx_sort *const *parameters)
{
    if (pattern->placeholder)
        return parameters[pattern->placeholder - 1];
    bool is_array = pattern->kind == MX_SORT_ARRAY;
    uint32_t count = is_array ? 2 : pattern->parameter_count;
    if (count == 0)
        return pattern;
    const mx_sort *array_parts[] = {pattern->index, pattern->element}, *parts[MAX_PARAMETERS];
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = mx_instantiate(reader, at, is_array ? array_parts[i] : pattern->parameters[i],
                                  parameters);
        if (!parts[i])
            return NULL;
    }
    mx_sorts *sorts = &reader->terms->sorts;
    return within_limits(reader, at,
                         is_array
                             ? mx_sort_array(sorts, parts[0], parts[1])
                             : mx_sort_named(sorts, pattern->kind, pattern->name, parts, count));
}

/* Gives an instance of a datatype the constructors of its pattern. */
static bool complete(mx_reader *reader, const mx_sexp *at, mx_sort *sort)
{
    const mx_sort_rule *rule = g_hash_table_lookup(reader->sorts, sort->name);
    mx_arena *arena = &reader->terms->sorts.arena;
    sort->constructor_count = rule->pattern->constructor_count;
    sort->constructors = mx_arena_copy(arena, rule->pattern->constructors,
                                       sort->constructor_count * sizeof(mx_constructor));
    for (uint32_t i = 0; i < sort->constructor_count; i++) {
        mx_constructor *own = &sort->constructors[i];
        own->fields = mx_arena_copy(arena, own->fields, own->field_count * sizeof(mx_field));
        for (uint32_t j = 0; j < own->field_count; j++) {
            own->fields[j].sort = mx_instantiate(reader, at, own->fields[j].sort, sort->parameters);
            if (!own->fields[j].sort)
                return false;
        }
    }
    return true;
}

bool mx_complete_datatypes(mx_reader *reader, const mx_sexp *at)
{
    mx_sorts *sorts = &reader->terms->sorts;
    uint32_t first = reader->sorts_completed + 1;
    while (reader->sorts_completed < sorts->all->len) {
        mx_sort *sort = sorts->all->pdata[reader->sorts_completed++];
        if (sort->kind == MX_SORT_DATATYPE && !sort->constructors && !complete(reader, at, sort))
            return false;
    }
    const mx_sort *empty = mx_sorts_settle(sorts, first);
    return !empty ||
           mx_refuse(reader, at, "the datatype '%s' has no value: every constructor needs another",
                     empty->name);
}

static const mx_sort *read_bits(mx_reader *reader, const mx_sexp *sexp)
{
    uint32_t width = 0;
    if (sexp->count != 3 || !mx_sexp_is(&sexp->items[1], "BitVec"))
        return refuse_sort(reader, sexp, "the only indexed sort is (_ BitVec width)");
    if (!mx_check_theory(reader, sexp, MX_THEORY_BITS, "bit-vectors") ||
        !mx_read_numeral(reader, &sexp->items[2], &width) ||
        !mx_check_width(reader, &sexp->items[2], width))
        return NULL;
    return mx_sort_bits(&reader->terms->sorts, width);
}

static bool is_builtin_sort(const char *name)
{
    return g_strv_contains((const char *const[]){"Bool", "Int", "Real", "Array", NULL}, name);
}

static bool find_rule(mx_reader *reader, const mx_sexp *name, mx_sort_rule *rule)
{
    mx_sorts *sorts = &reader->terms->sorts;
    const mx_sexp *parameters = reader->sort_parameters;
    *rule = (mx_sort_rule){0};
    for (uint32_t i = 0; parameters && i < parameters->count; i++)
        if (mx_sexp_is(&parameters->items[i], name->text))
            rule->pattern = mx_placeholder(reader, i);
    if (rule->pattern)
        return true;
    const mx_sort_rule *named = g_hash_table_lookup(reader->sorts, name->text);
    if (named) {
        *rule = *named;
        return true;
    }
    if (mx_sexp_is(name, "Array")) {
        const mx_sort *index = mx_placeholder(reader, 0);
        *rule = (mx_sort_rule){2, mx_sort_array(sorts, index, mx_placeholder(reader, 1))};
        return mx_check_theory(reader, name, MX_THEORY_ARRAYS, "arrays");
    }
    if (mx_sexp_is(name, "Int")) {
        rule->pattern = sorts->integer;
        return mx_check_theory(reader, name, MX_THEORY_INTEGERS, "sort Int");
    }
    if (mx_sexp_is(name, "Real")) {
        rule->pattern = sorts->real;
        return mx_check_theory(reader, name, MX_THEORY_REALS, "sort Real");
    }
    rule->pattern = sorts->boolean;
    return mx_sexp_is(name, "Bool") || mx_refuse(reader, name, "unknown sort '%s'", name->text);
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` limits it */
static const mx_sort *read_nested(mx_reader *reader, const mx_sexp *sexp, unsigned depth)
{
    if (depth > MX_MAX_SORT_DEPTH)
        return refuse_sort(reader, sexp, "sorts nest past the limit of %d", MX_MAX_SORT_DEPTH);
    if (mx_sexp_starts(sexp, "_"))
        return read_bits(reader, sexp);
    const mx_sexp *name = sexp->count > 1 ? sexp->items : sexp;
    uint32_t count = sexp->count > 1 ? sexp->count - 1 : 0;
    mx_sort_rule rule;
    if (!mx_read_name(reader, name, "a sort") || !find_rule(reader, name, &rule))
        return NULL;
    if (count != rule.parameter_count)
        return refuse_sort(reader, sexp, "the sort '%s' takes %u parameters, not %u", name->text,
                           rule.parameter_count, count);
    const mx_sort *parameters[MAX_PARAMETERS];
    for (uint32_t i = 0; i < count; i++) {
        parameters[i] = read_nested(reader, &sexp->items[i + 1], depth + 1);
        if (!parameters[i])
            return NULL;
    }
    return count ? mx_instantiate(reader, sexp, rule.pattern, parameters) : rule.pattern;
}

const mx_sort *mx_read_open_sort(mx_reader *reader, const mx_sexp *sexp)
{
    return read_nested(reader, sexp, 1);
}

const mx_sort *mx_read_sort(mx_reader *reader, const mx_sexp *sexp)
{
    const mx_sort *sort = mx_read_open_sort(reader, sexp);
    return sort && mx_complete_datatypes(reader, sexp) ? sort : NULL;
}

static bool check_parameter_count(mx_reader *reader, const mx_sexp *at, uint32_t count)
{
    return count <= MAX_PARAMETERS ||
           mx_refuse(reader, at, "a sort takes at most %d parameters", MAX_PARAMETERS);
}

bool mx_check_sort_parameters(mx_reader *reader, const mx_sexp *list)
{
    if (!mx_expect_list(reader, list, -1, "a list of sort parameters") ||
        !check_parameter_count(reader, list, list->count))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!mx_read_name(reader, &list->items[i], "a sort parameter"))
            return false;
        for (uint32_t j = 0; j < i; j++)
            if (mx_sexp_is(&list->items[j], list->items[i].text))
                return mx_refuse(reader, &list->items[i], "the parameter '%s' is named twice",
                                 list->items[i].text);
    }
    return true;
}

static bool check_new_sort(mx_reader *reader, const mx_sexp *name)
{
    if (!mx_read_name(reader, name, "a sort"))
        return false;
    return !(is_builtin_sort(name->text) || g_hash_table_contains(reader->sorts, name->text)) ||
           mx_refuse(reader, name, "the sort '%s' is already declared", name->text);
}

bool mx_name_sort(mx_reader *reader, const mx_sexp *name, mx_sort_rule rule)
{
    return check_new_sort(reader, name) &&
           g_hash_table_insert(reader->sorts, (char *)name->text,
                               mx_arena_copy(&reader->script->arena, &rule, sizeof rule));
}

mx_sort *mx_declare_sort(mx_reader *reader, const mx_sexp *name, mx_sort_kind kind, uint32_t arity)
{
    if (!check_new_sort(reader, name) || !check_parameter_count(reader, name, arity))
        return NULL;
    const mx_sort *parameters[MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < arity; i++)
        parameters[i] = mx_placeholder(reader, i);
    mx_sort *pattern = mx_sort_named(&reader->terms->sorts, kind, name->text, parameters, arity);
    return mx_name_sort(reader, name, (mx_sort_rule){arity, pattern}) ? pattern : NULL;
}
