/* The values of a trace, and the definitions of its model. */
#include "engine/read/claim_reader.h"

#include <string.h>

static mx_term unless_set(mx_reader *reader, const mx_sexp *name, mx_term symbol,
                          const mx_map *values)
{
    return mx_map_get(values, symbol) ? mx_refuse(reader, name, "'%s' has two values", name->text)
                                      : symbol;
}

mx_term mx_claim_unset_variable(mx_claim_reader *in, const mx_sexp *name, const mx_map *state)
{
    mx_term variable = GPOINTER_TO_UINT(g_hash_table_lookup(in->variables, name->text));
    if (!variable)
        return mx_refuse(in->reader, name, "the system '%s' has no variable '%s'",
                         in->claim.flat->query->check->system->name, name->text);
    return unless_set(in->reader, name, variable, state);
}

static mx_term rigid_named(const mx_reader *reader, const char *name)
{
    const mx_global *global = g_hash_table_lookup(reader->globals, name);
    return global && global->kind == MX_GLOBAL_RIGID ? global->term : MX_NO_TERM;
}

mx_term mx_claim_unset_constant(mx_claim_reader *in, const mx_sexp *name)
{
    mx_term constant = rigid_named(in->reader, name->text);
    if (!constant || mx_symbol_of(in->reader->terms, constant)->arity)
        return mx_refuse(in->reader, name, "the task declares no constant '%s'", name->text);
    return unless_set(in->reader, name, constant, &in->claim.trace.rigid);
}

bool mx_claim_read_value(mx_claim_reader *in, const mx_sexp *value, mx_term symbol, mx_map *values)
{
    mx_terms *terms = in->reader->terms;
    const mx_sort *sort = mx_sort_of(terms, symbol);
    /* The reference tools go through Btor2, which has bits in place of Booleans. */
    bool is_bit = sort->kind == MX_SORT_BOOL && value->kind == MX_SEXP_BITS &&
                  (!strcmp(value->text, "#b0") || !strcmp(value->text, "#b1"));
    mx_term term =
        is_bit ? mx_bool(value->text[2] == '1') : mx_read_term_as(in->reader, value, sort);
    if (!term)
        return false;
    g_auto(mx_map) open_choices = {0};
    g_auto(mx_evaluator)
        evaluator = {.terms = terms, .rigid = &open_choices, .inexact = in->claim.inexact};
    term = mx_evaluate(&evaluator, term);
    if (!term || open_choices.count)
        return mx_refuse(in->reader, value, "expected a value of sort %s, not a term that is open",
                         sort->text);
    mx_map_put(values, symbol, term);
    return true;
}

static const mx_definition *find_definition(const mx_claim *claim, mx_op op, uint32_t index,
                                            const mx_sort *operand)
{
    for (guint i = 0; i < claim->definitions->len; i++) {
        const mx_definition *definition = &g_array_index(claim->definitions, mx_definition, i);
        if (definition->op == op && definition->index == index &&
            mx_sort_of(claim->flat->terms, definition->parameters.items[0]) == operand)
            return definition;
    }
    return NULL;
}

bool mx_claim_defines(const mx_claim *claim, mx_term rigid)
{
    const mx_symbol *symbol = mx_symbol_of(claim->flat->terms, rigid);
    if (symbol->arity == 0)
        return mx_map_get(&claim->trace.rigid, rigid) != MX_NO_TERM;
    return find_definition(claim, MX_APPLY, mx_node_of(claim->flat->terms, rigid).index,
                           symbol->domain[0]) != NULL;
}

static bool is_of_declared_function(const mx_claim_reader *in, mx_definition *definition)
{
    const mx_terms *terms = in->reader->terms;
    mx_term function = rigid_named(in->reader, definition->name);
    if (!function || mx_claim_defines(&in->claim, function))
        return false;
    const mx_symbol *symbol = mx_symbol_of(terms, function);
    bool fits = symbol->arity == definition->parameters.count &&
                symbol->sort == mx_sort_of(terms, definition->body);
    for (uint32_t i = 0; fits && i < symbol->arity; i++)
        fits = symbol->domain[i] == mx_sort_of(terms, definition->parameters.items[i]);
    definition->op = MX_APPLY;
    definition->index = mx_node_of(terms, function).index;
    return fits;
}

static bool is_of_division_by_zero(const mx_terms *terms, mx_definition *definition)
{
    static const mx_op divisions[] = {MX_DIVIDE, MX_DIV, MX_MOD};
    for (size_t i = 0; i < G_N_ELEMENTS(divisions); i++) {
        g_autofree char *name = g_strconcat(mx_op_name(divisions[i]), "0", NULL);
        const mx_sort *sort = divisions[i] == MX_DIVIDE ? terms->sorts.real : terms->sorts.integer;
        definition->op = divisions[i];
        definition->index = 0;
        if (!strcmp(name, definition->name))
            return mx_sort_of(terms, definition->parameters.items[0]) == sort &&
                   mx_sort_of(terms, definition->body) == sort;
    }
    return false;
}

/* SELECTOR!0: the selector, on the other constructors. */
static bool is_of_selector(const mx_reader *reader, mx_definition *definition)
{
    if (!g_str_has_suffix(definition->name, "!0"))
        return false;
    g_autofree char *name = g_strndup(definition->name, strlen(definition->name) - 2);
    const mx_global *selector = g_hash_table_lookup(reader->globals, name);
    const mx_sort *datatype = mx_sort_of(reader->terms, definition->parameters.items[0]);
    if (!selector || selector->kind != MX_GLOBAL_SELECTOR || datatype->kind != MX_SORT_DATATYPE ||
        strcmp(datatype->name, selector->datatype->name) != 0)
        return false;
    definition->op = MX_FIELD;
    definition->index = selector->index;
    const mx_constructor *constructor = &datatype->constructors[selector->index / MX_MAX_FIELDS];
    return constructor->fields[selector->index % MX_MAX_FIELDS].sort ==
           mx_sort_of(reader->terms, definition->body);
}

static bool read_function(mx_claim_reader *in, const mx_sexp *command, mx_definition *definition)
{
    mx_reader *reader = in->reader;
    const mx_sexp *name = &command->items[1];
    const mx_sort *sort = mx_read_sort(reader, &command->items[3]);
    if (sort && mx_read_variables(reader, &command->items[2], &definition->parameters))
        definition->body = mx_read_term_as(reader, &command->items[4], sort);
    g_hash_table_remove_all(reader->variables);
    if (!definition->body)
        return false;
    if (mx_has(reader->terms, definition->body, MX_HAS_RIGID))
        return mx_refuse(reader, &command->items[4],
                         "a model's function cannot use declared constants or functions");
    if (is_of_declared_function(in, definition))
        return true;
    if (definition->parameters.count != 1 ||
        !(is_of_division_by_zero(reader->terms, definition) || is_of_selector(reader, definition)))
        return mx_refuse(reader, name,
                         "the task has no function '%s' of these sorts left to define", name->text);
    return !find_definition(&in->claim, definition->op, definition->index,
                            mx_sort_of(reader->terms, definition->parameters.items[0])) ||
           mx_refuse(reader, name, "'%s' is defined twice", name->text);
}

static bool read_constant(mx_claim_reader *in, const mx_sexp *command)
{
    mx_term constant = mx_claim_unset_constant(in, &command->items[1]);
    const mx_sort *sort = constant ? mx_read_sort(in->reader, &command->items[3]) : NULL;
    return sort && mx_coerce(in->reader, &command->items[3], constant, sort) &&
           mx_claim_read_value(in, &command->items[4], constant, &in->claim.trace.rigid);
}

bool mx_claim_read_definition(mx_claim_reader *in, const mx_sexp *command)
{
    if (!mx_sexp_starts(command, "define-fun") || command->count != 5 ||
        command->items[2].kind != MX_SEXP_LIST)
        return mx_refuse(in->reader, command,
                         "expected (define-fun name ((parameter sort) ...) sort term)");
    mx_definition definition = {.name = mx_read_name(in->reader, &command->items[1], "a function")};
    if (!definition.name)
        return false;
    if (command->items[2].count == 0)
        return read_constant(in, command);
    if (!read_function(in, command, &definition)) {
        mx_list_clear(&definition.parameters);
        return false;
    }
    g_array_append_val(in->claim.definitions, definition);
    return true;
}

static mx_term apply_definition(void *context, mx_term ground)
{
    const mx_claim *claim = context;
    mx_terms *terms = claim->flat->terms;
    mx_node node = mx_node_of(terms, ground);
    const mx_definition *definition =
        node.arity ? find_definition(claim, node.op, node.index, mx_sort_of(terms, node.args[0]))
                   : NULL;
    if (!definition)
        return MX_NO_TERM;
    g_auto(mx_map) open_choices = {0};
    g_auto(mx_evaluator)
        evaluator = {.terms = terms, .rigid = &open_choices, .inexact = claim->inexact};
    for (uint32_t i = 0; i < definition->parameters.count; i++)
        mx_map_put(&evaluator.values, definition->parameters.items[i], node.args[i]);
    return mx_evaluate(&evaluator, definition->body);
}

mx_oracle mx_claim_chooser(mx_claim *claim)
{
    return (mx_oracle){apply_definition, claim};
}
