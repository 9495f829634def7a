/* What a name means in a term, alone or applied to operands. */
#include "engine/read/reader.h"

#include "engine/model/walk.h"

#include <string.h>

/* Expanding a function can visit many terms and make none. */
enum { MAX_EXPANSION_WORK = 4 * MX_MAX_TERMS };

bool mx_check_term_count(mx_reader *reader, const mx_sexp *at, double more)
{
    return (reader->terms->count + more <= MX_MAX_TERMS &&
            reader->expanded <= MAX_EXPANSION_WORK) ||
           mx_refuse(reader, at,
                     "with its functions expanded, the task is past the limit of %d terms",
                     MX_MAX_TERMS);
}

bool mx_check_arity(mx_reader *reader, const mx_sexp *call, const char *name, uint32_t count,
                    uint32_t least, uint32_t most)
{
    return (least <= count && count <= most) ||
           mx_refuse(reader, call, "'%s' takes %s%u operand%s, not %u", name,
                     least < most ? "at least " : "", least, least == 1 ? "" : "s", count);
}

static mx_term expand(mx_reader *reader, const mx_global *function, const mx_term *args)
{
    if (function->parameter_count == 0)
        return function->term;
    g_auto(mx_map) replacements = {0};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        mx_map_put(&replacements, function->parameters[i], args[i]);
    mx_term result = mx_substitute(reader->terms, function->term, &replacements);
    reader->expanded += replacements.count;
    return result;
}

static mx_term apply_global(mx_reader *reader, const mx_sexp *call, const char *name,
                            const mx_sort *qualifier, mx_term *args, uint32_t count)
{
    const mx_global *global = g_hash_table_lookup(reader->globals, name);
    if (global->kind == MX_GLOBAL_CONSTRUCTOR)
        return mx_apply_constructor(reader, call, global, qualifier, args, count);
    if (global->kind == MX_GLOBAL_SELECTOR)
        return mx_check_arity(reader, call, name, count, 1, 1)
                   ? mx_apply_selector(reader, &call->items[1], global, args[0])
                   : MX_NO_TERM;
    const mx_symbol *rigid =
        global->kind == MX_GLOBAL_RIGID ? mx_symbol_of(reader->terms, global->term) : NULL;
    uint32_t arity = rigid ? rigid->arity : global->parameter_count;
    if (!mx_check_arity(reader, call, name, count, arity, arity))
        return MX_NO_TERM;
    for (uint32_t i = 0; i < count; i++) {
        args[i] =
            mx_coerce(reader, &call->items[i + 1], args[i],
                      rigid ? rigid->domain[i] : mx_sort_of(reader->terms, global->parameters[i]));
        if (!args[i])
            return MX_NO_TERM;
    }
    if (!rigid)
        return expand(reader, global, args);
    return count ? mx_apply(reader->terms, global->term, args) : global->term;
}

static mx_term lookup(GHashTable *table, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, name));
}

static mx_term read_primed(mx_reader *reader, const mx_sexp *symbol)
{
    mx_term variable = lookup(reader->variables, symbol->text);
    if (reader->no_primes_in)
        return mx_refuse(reader, symbol, "%s' is primed, but %s speaks of one state only",
                         symbol->text, reader->no_primes_in);
    if (variable)
        return mx_next(reader->terms, variable);
    if (lookup(reader->bound, symbol->text) || g_hash_table_contains(reader->globals, symbol->text))
        return mx_refuse(reader, symbol, "'%s' is no variable of the system, so it takes no prime",
                         symbol->text);
    return mx_refuse(reader, symbol, "unknown symbol '%s'", symbol->text);
}

static mx_term read_symbol(mx_reader *reader, const mx_sexp *symbol)
{
    if (symbol->is_primed)
        return read_primed(reader, symbol);
    mx_term term = lookup(reader->bound, symbol->text);
    term = term ? term : lookup(reader->variables, symbol->text);
    if (term)
        return term;
    if (g_hash_table_contains(reader->globals, symbol->text))
        return apply_global(reader, symbol, symbol->text, NULL, &term, 0);
    if (mx_sexp_is(symbol, "true") || mx_sexp_is(symbol, "false"))
        return mx_bool(symbol->text[0] == 't');
    if (g_hash_table_contains(reader->operators, symbol->text))
        return mx_refuse(reader, symbol, "'%s' needs operands: write (%s ...)", symbol->text,
                         symbol->text);
    return mx_refuse(reader, symbol, "unknown symbol '%s'", symbol->text);
}

/* (as name sort), alone or at the head of `call`. */
static mx_term read_qualified(mx_reader *reader, const mx_sexp *call, const mx_sexp *head,
                              mx_term *args, uint32_t count)
{
    if (!mx_expect_list(reader, head, 3, "(as name sort)"))
        return MX_NO_TERM;
    const mx_sexp *name = &head->items[1];
    if (name->kind != MX_SEXP_SYMBOL)
        return mx_refuse(reader, name, "expected a name");
    const mx_sort *sort = mx_read_sort(reader, &head->items[2]);
    if (!sort)
        return MX_NO_TERM;
    if (count && mx_sexp_is(name, "const") && sort->kind == MX_SORT_ARRAY) {
        mx_term element = mx_check_arity(reader, call, "const", count, 1, 1)
                              ? mx_coerce(reader, &call->items[1], args[0], sort->element)
                              : MX_NO_TERM;
        return element ? mx_term_make(reader->terms, MX_CONST_ARRAY, sort, 0, &element, 1)
                       : element;
    }
    if (!count && reader->reads_values && name->text[0] == '@')
        return mx_read_element(reader, name, sort);
    const mx_global *global =
        name->is_primed ? NULL : g_hash_table_lookup(reader->globals, name->text);
    mx_term term = MX_NO_TERM;
    if (global && (count || global->kind == MX_GLOBAL_CONSTRUCTOR))
        term = apply_global(reader, call, name->text, sort, args, count);
    else if (count)
        return mx_refuse(reader, name, "unknown function '%s' of sort %s", name->text, sort->text);
    else
        term = read_symbol(reader, name);
    return term ? mx_coerce(reader, call, term, sort) : MX_NO_TERM;
}

mx_term mx_read_leaf(mx_reader *reader, const mx_sexp *sexp)
{
    mx_term none = MX_NO_TERM;
    if (sexp->kind == MX_SEXP_SYMBOL)
        return read_symbol(reader, sexp);
    if (sexp->kind != MX_SEXP_LIST)
        return mx_read_literal(reader, sexp);
    if (mx_sexp_starts(sexp, "as"))
        return read_qualified(reader, sexp, sexp, &none, 0);
    return mx_read_indexed_literal(reader, sexp);
}

static mx_term read_tester(mx_reader *reader, const mx_sexp *call, const mx_term *args,
                           uint32_t count)
{
    if (!mx_check_arity(reader, call, "is", count, 1, 1))
        return MX_NO_TERM;
    const mx_sexp *name = &call->items[0].items[2];
    const mx_global *constructor = mx_constructor_for(reader, name, args[0]);
    if (!constructor)
        return mx_refuse(reader, name, "expected a constructor of %s",
                         mx_sort_of(reader->terms, args[0])->text);
    return mx_term_make(reader->terms, MX_IS, reader->terms->sorts.boolean, constructor->index,
                        args, 1);
}

/* A constant, such as an enumeration's value `store`, does not hide the operator of its name. */
static bool is_called(const mx_reader *reader, const char *name)
{
    const mx_global *global = g_hash_table_lookup(reader->globals, name);
    if (!global || !g_hash_table_contains(reader->operators, name))
        return global != NULL;
    if (global->kind == MX_GLOBAL_CONSTRUCTOR)
        return global->datatype->constructors[global->index].field_count > 0;
    if (global->kind == MX_GLOBAL_RIGID)
        return mx_symbol_of(reader->terms, global->term)->arity > 0;
    return global->kind == MX_GLOBAL_SELECTOR || global->parameter_count > 0;
}

mx_term mx_read_call(mx_reader *reader, const mx_sexp *call, mx_term *args, uint32_t count)
{
    const mx_sexp *head = call->items;
    if (count == 0 && !mx_sexp_is(head, "and") && !mx_sexp_is(head, "or"))
        return mx_refuse(reader, call,
                         "parentheses apply a function to operands, and here are none");
    if (mx_sexp_starts(head, "as"))
        return read_qualified(reader, call, head, args, count);
    if (mx_sexp_starts(head, "_") && head->count == 3 && mx_sexp_is(&head->items[1], "is"))
        return read_tester(reader, call, args, count);
    if (head->kind == MX_SEXP_LIST && !mx_sexp_starts(head, "_"))
        return mx_refuse(reader, head, "expected the name of a function");
    if (head->kind == MX_SEXP_SYMBOL && !head->is_primed && is_called(reader, head->text))
        return apply_global(reader, call, head->text, NULL, args, count);
    return mx_apply_operator(reader, call, args, count);
}
