/* Enumerations and algebraic datatypes: their declarations, constructors and selectors. */
#include "engine/read/reader.h"

#include <string.h>

static bool read_field(mx_reader *reader, const mx_sexp *pair, mx_sort *datatype,
                       uint32_t constructor, uint32_t position)
{
    if (!mx_expect_list(reader, pair, 2, "a field: (selector sort)"))
        return false;
    mx_global *selector = mx_declare_global(reader, pair->items);
    const mx_sort *sort = selector ? mx_read_open_sort(reader, &pair->items[1]) : NULL;
    if (!sort)
        return false;
    *selector = (mx_global){.kind = MX_GLOBAL_SELECTOR,
                            .datatype = datatype,
                            .index = mx_field_index(constructor, position)};
    datatype->constructors[constructor].fields[position] =
        (mx_field){mx_script_keep(reader->script, pair->items[0].text), sort};
    return true;
}

/* Each constructor is `name` or (name field...). */
static bool read_constructors(mx_reader *reader, const mx_sexp *list, mx_sort *datatype)
{
    mx_arena *arena = &reader->terms->sorts.arena;
    if (list->kind != MX_SEXP_LIST || list->count == 0 || list->count > UINT32_MAX / MX_MAX_FIELDS)
        return mx_refuse(reader, list, "expected a list of 1 to %u values or constructors",
                         UINT32_MAX / MX_MAX_FIELDS);
    datatype->constructor_count = list->count;
    datatype->constructors = mx_arena_take(arena, list->count * sizeof(mx_constructor));
    for (uint32_t i = 0; i < list->count; i++) {
        const mx_sexp *item = &list->items[i], *name = item->count ? item->items : item;
        uint32_t fields = item->count ? item->count - 1 : 0;
        if (fields > MX_MAX_FIELDS)
            return mx_refuse(reader, item, "a constructor has at most %d fields", MX_MAX_FIELDS);
        mx_global *global = mx_declare_global(reader, name);
        if (!global)
            return false;
        *global = (mx_global){.kind = MX_GLOBAL_CONSTRUCTOR, .datatype = datatype, .index = i};
        datatype->constructors[i] =
            (mx_constructor){mx_script_keep(reader->script, name->text), fields,
                             mx_arena_take(arena, fields * sizeof(mx_field))};
        for (uint32_t j = 0; j < fields; j++)
            if (!read_field(reader, &item->items[j + 1], datatype, i, j))
                return false;
    }
    return true;
}

bool mx_read_enum(mx_reader *reader, const mx_sexp *command)
{
    const mx_sexp *values = &command->items[2];
    for (uint32_t i = 0; i < values->count; i++)
        if (!mx_read_name(reader, &values->items[i], "a value"))
            return false;
    mx_sort *sort = mx_declare_sort(reader, &command->items[1], MX_SORT_DATATYPE, 0);
    return sort && read_constructors(reader, values, sort) &&
           mx_complete_datatypes(reader, command);
}

static uint32_t parameter_count(const mx_sexp *body)
{
    return mx_sexp_starts(body, "par") && body->count > 1 ? body->items[1].count : 0;
}

/* (constructor...) or (par (parameter...) (constructor...)) */
static bool read_body(mx_reader *reader, const mx_sexp *body, mx_sort *datatype)
{
    if (parameter_count(body) != datatype->parameter_count)
        return mx_refuse(reader, body, "'%s' was declared with %u parameters, not %u",
                         datatype->name, datatype->parameter_count, parameter_count(body));
    if (!mx_sexp_starts(body, "par"))
        return read_constructors(reader, body, datatype);
    if (!mx_expect_list(reader, body, 3, "(par (parameter ...) (constructor ...))") ||
        !mx_check_sort_parameters(reader, &body->items[1]))
        return false;
    reader->sort_parameters = &body->items[1];
    bool ok = read_constructors(reader, &body->items[2], datatype);
    reader->sort_parameters = NULL;
    return ok;
}

bool mx_read_datatype(mx_reader *reader, const mx_sexp *command)
{
    const mx_sexp *body = &command->items[2];
    mx_sort *sort =
        mx_declare_sort(reader, &command->items[1], MX_SORT_DATATYPE, parameter_count(body));
    return sort && read_body(reader, body, sort) && mx_complete_datatypes(reader, command);
}

bool mx_read_datatypes(mx_reader *reader, const mx_sexp *command)
{
    const mx_sexp *names = &command->items[1], *bodies = &command->items[2];
    if (!mx_expect_list(reader, names, -1, "a list of sorts: ((name arity) ...)") ||
        !mx_expect_list(reader, bodies, (int)names->count,
                        "one list of constructors for each sort"))
        return false;
    g_autoptr(GPtrArray) sorts = g_ptr_array_new();
    for (const mx_sexp *pair = names->items; pair < names->items + names->count; pair++) {
        uint32_t arity = 0;
        if (!mx_expect_list(reader, pair, 2, "a sort and its arity: (name 0)") ||
            !mx_read_numeral(reader, &pair->items[1], &arity))
            return false;
        mx_sort *sort = mx_declare_sort(reader, pair->items, MX_SORT_DATATYPE, arity);
        if (!sort)
            return false;
        g_ptr_array_add(sorts, sort);
    }
    for (uint32_t i = 0; i < sorts->len; i++)
        if (!read_body(reader, &bodies->items[i], sorts->pdata[i]))
            return false;
    return mx_complete_datatypes(reader, command);
}

/* Learns from `actual` what the placeholders in `pattern` stand for. A Real beats an Int, which may
 * be a numeral; any other disagreement shows when the operands are checked. */
/* NOLINTNEXTLINE(misc-no-recursion): the size of a sort is limited */
static void infer(const mx_sort *pattern, const mx_sort *actual, const mx_sort **parameters)
{
    if (pattern->placeholder) {
        const mx_sort **known = &parameters[pattern->placeholder - 1];
        if (!*known || ((*known)->kind == MX_SORT_INT && actual->kind == MX_SORT_REAL))
            *known = actual;
    } else if (pattern->kind == MX_SORT_ARRAY && actual->kind == MX_SORT_ARRAY) {
        infer(pattern->index, actual->index, parameters);
        infer(pattern->element, actual->element, parameters);
    } else if (pattern->parameter_count == actual->parameter_count) {
        for (uint32_t i = 0; i < pattern->parameter_count; i++)
            infer(pattern->parameters[i], actual->parameters[i], parameters);
    }
}

static const mx_sort *infer_sort(mx_reader *reader, const mx_sexp *call, const mx_global *global,
                                 const mx_term *args)
{
    const mx_sort *pattern = global->datatype;
    const mx_constructor *constructor = &pattern->constructors[global->index];
    if (pattern->parameter_count == 0)
        return pattern;
    g_autofree const mx_sort **parameters = g_new0(const mx_sort *, pattern->parameter_count);
    for (uint32_t i = 0; i < constructor->field_count; i++)
        infer(constructor->fields[i].sort, mx_sort_of(reader->terms, args[i]), parameters);
    for (uint32_t i = 0; i < pattern->parameter_count; i++) {
        if (!parameters[i]) {
            mx_fault_set(reader->fault, call->offset,
                         "the sort of '%s' is open; write (as %s SORT)", constructor->name,
                         constructor->name);
            return NULL;
        }
    }
    const mx_sort *sort = mx_instantiate(reader, call, pattern, parameters);
    return sort && mx_complete_datatypes(reader, call) ? sort : NULL;
}

static bool is_instance(const mx_sort *sort, const mx_global *global)
{
    return sort->kind == MX_SORT_DATATYPE && !strcmp(sort->name, global->datatype->name);
}

mx_term mx_apply_constructor(mx_reader *reader, const mx_sexp *call, const mx_global *constructor,
                             const mx_sort *sort, mx_term *args, uint32_t count)
{
    const mx_constructor *shape = &constructor->datatype->constructors[constructor->index];
    if (!mx_check_arity(reader, call, shape->name, count, shape->field_count, shape->field_count))
        return MX_NO_TERM;
    if (sort && !is_instance(sort, constructor))
        return mx_refuse(reader, call, "'%s' is no constructor of %s", shape->name, sort->text);
    sort = sort ? sort : infer_sort(reader, call, constructor, args);
    if (!sort)
        return MX_NO_TERM;
    for (uint32_t i = 0; i < count; i++) {
        args[i] = mx_coerce(reader, &call->items[i + 1], args[i],
                            sort->constructors[constructor->index].fields[i].sort);
        if (!args[i])
            return MX_NO_TERM;
    }
    return mx_term_make(reader->terms, MX_CONSTRUCT, sort, constructor->index, args, count);
}

mx_term mx_apply_selector(mx_reader *reader, const mx_sexp *at, const mx_global *selector,
                          mx_term value)
{
    const mx_sort *sort = mx_sort_of(reader->terms, value);
    if (!is_instance(sort, selector))
        return mx_refuse(reader, at, "sort mismatch: expected %s, but this is %s",
                         selector->datatype->name, sort->text);
    const mx_field *field = &sort->constructors[selector->index / MX_MAX_FIELDS]
                                 .fields[selector->index % MX_MAX_FIELDS];
    return mx_term_make(reader->terms, MX_FIELD, field->sort, selector->index, &value, 1);
}

const mx_global *mx_constructor_for(mx_reader *reader, const mx_sexp *name, mx_term value)
{
    if (name->kind != MX_SEXP_SYMBOL || name->is_primed)
        return NULL;
    const mx_global *global = g_hash_table_lookup(reader->globals, name->text);
    bool fits = global && global->kind == MX_GLOBAL_CONSTRUCTOR &&
                is_instance(mx_sort_of(reader->terms, value), global);
    return fits ? global : NULL;
}
