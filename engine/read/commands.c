/* The table of commands, and those that MoXI takes from SMT-LIB. */
#include "engine/read/reader.h"

#include <string.h>

static bool read_logic(mx_reader *reader, const mx_sexp *command)
{
    /* A logic's name lists its theories in this order. */
    static const struct {
        const char *name;
        unsigned theories;
    } parts[] = {
        {"QF_", 0},
        {"ALL", MX_THEORY_ALL},
        {"AX", MX_THEORY_ARRAYS},
        {"A", MX_THEORY_ARRAYS},
        {"UF", 0},
        {"BV", MX_THEORY_BITS},
        {"DT", 0},
        {"LIRA", MX_THEORY_INTEGERS | MX_THEORY_REALS},
        {"NIRA", MX_THEORY_INTEGERS | MX_THEORY_REALS},
        {"LIA", MX_THEORY_INTEGERS},
        {"NIA", MX_THEORY_INTEGERS},
        {"IDL", MX_THEORY_INTEGERS},
        {"LRA", MX_THEORY_REALS},
        {"NRA", MX_THEORY_REALS},
        {"RDL", MX_THEORY_REALS},
    };
    const char *name = mx_read_name(reader, &command->items[1], "a logic"), *rest = name;
    if (!name)
        return false;
    if (reader->script->logic && strcmp(reader->script->logic, name) != 0)
        return mx_refuse(reader, command, "the logic is already set to %s", reader->script->logic);
    reader->theories = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (g_str_has_prefix(rest, parts[i].name)) {
            reader->theories |= parts[i].theories;
            rest += strlen(parts[i].name);
        }
    }
    if (*rest || !*name || !strcmp(name, "QF_"))
        return mx_refuse(reader, &command->items[1], "unknown or unsupported logic '%s'", name);
    reader->script->logic = mx_script_keep(reader->script, name);
    return true;
}

static bool read_declared_sort(mx_reader *reader, const mx_sexp *command)
{
    uint32_t arity = 0;
    return (command->count == 2 || mx_read_numeral(reader, &command->items[2], &arity)) &&
           mx_declare_sort(reader, &command->items[1], MX_SORT_DECLARED, arity);
}

static bool read_defined_sort(mx_reader *reader, const mx_sexp *command)
{
    const mx_sexp *parameters = &command->items[2];
    if (!mx_check_sort_parameters(reader, parameters))
        return false;
    reader->sort_parameters = parameters;
    mx_sort_rule rule = {parameters->count, mx_read_sort(reader, &command->items[3])};
    reader->sort_parameters = NULL;
    return rule.pattern && mx_name_sort(reader, &command->items[1], rule);
}

/* declare-const and declare-fun. */
static bool read_declaration(mx_reader *reader, const mx_sexp *command)
{
    bool is_function = command->count == 4;
    const mx_sexp *inputs = &command->items[2];
    if (is_function && !mx_expect_list(reader, inputs, -1, "a list of sorts"))
        return false;
    uint32_t arity = is_function ? inputs->count : 0;
    const mx_sexp *result = &command->items[command->count - 1];
    g_autofree const mx_sort **sorts = g_malloc_n((size_t)arity + 1, sizeof(const mx_sort *));
    for (uint32_t i = 0; i <= arity; i++) {
        sorts[i] = mx_read_sort(reader, i < arity ? &inputs->items[i] : result);
        if (!sorts[i])
            return false;
    }
    mx_global *global = mx_declare_global(reader, &command->items[1]);
    if (!global)
        return false;
    global->kind = MX_GLOBAL_RIGID;
    global->term = mx_rigid_new(reader->terms, command->items[1].text, sorts, arity, sorts[arity]);
    mx_list_push(&reader->script->rigids, global->term);
    return true;
}

/* define-const and define-fun. */
static bool read_definition(mx_reader *reader, const mx_sexp *command)
{
    g_auto(mx_list) parameters = {0};
    if (command->count == 5 && !mx_read_variables(reader, &command->items[2], &parameters))
        return false;
    reader->no_primes_in = "a function";
    const mx_sort *sort = mx_read_sort(reader, &command->items[command->count - 2]);
    mx_term body =
        sort ? mx_read_term_as(reader, &command->items[command->count - 1], sort) : MX_NO_TERM;
    mx_global *global = body ? mx_declare_global(reader, &command->items[1]) : NULL;
    if (!global)
        return false;
    *global = (mx_global){.kind = MX_GLOBAL_DEFINED,
                          .term = body,
                          .parameter_count = parameters.count,
                          .parameters = mx_arena_copy(&reader->script->arena, parameters.items,
                                                      parameters.count * sizeof(mx_term))};
    return true;
}

static const struct {
    const char *name;
    uint32_t least, most; /* operands */
    const char *operands;
    bool (*read)(mx_reader *reader, const mx_sexp *command); /* NULL if it has no effect */
} commands[] = {
    {"set-logic", 1, 1, " logic", read_logic},
    {"set-info", 1, 2, " :keyword value", NULL},
    {"set-option", 1, 2, " :keyword value", NULL},
    {"exit", 0, 0, "", NULL},
    {"declare-sort", 1, 2, " name arity", read_declared_sort},
    {"define-sort", 3, 3, " name (parameter ...) sort", read_defined_sort},
    {"declare-enum-sort", 2, 2, " name (value ...)", mx_read_enum},
    {"declare-datatype", 2, 2, " name (constructor ...)", mx_read_datatype},
    {"declare-datatypes", 2, 2, " ((name arity) ...) ((constructor ...) ...)", mx_read_datatypes},
    {"declare-const", 2, 2, " name sort", read_declaration},
    {"declare-fun", 3, 3, " name (sort ...) sort", read_declaration},
    {"define-const", 3, 3, " name sort term", read_definition},
    {"define-fun", 4, 4, " name ((parameter sort) ...) sort term", read_definition},
    {"define-system", 1, UINT32_MAX, " name :attribute value ...", mx_read_system},
    {"check-system", 1, UINT32_MAX, " system :attribute value ...", mx_read_check},
};

bool mx_read_command(mx_reader *reader, const mx_sexp *command)
{
    if (command->kind == MX_SEXP_KEYWORD)
        return mx_refuse(reader, command,
                         ":%s stands outside any command; is there a ')' too many?", command->text);
    if (command->count == 0 || command->items[0].kind != MX_SEXP_SYMBOL)
        return mx_refuse(reader, command,
                         "expected a command in parentheses, such as (define-system ...)");
    g_hash_table_remove_all(reader->variables);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!mx_sexp_is(command->items, commands[i].name))
            continue;
        if (command->count - 1 < commands[i].least || command->count - 1 > commands[i].most)
            return mx_refuse(reader, command, "expected (%s%s)", commands[i].name,
                             commands[i].operands);
        return !commands[i].read || commands[i].read(reader, command);
    }
    return mx_refuse(reader, command->items, "unknown command '%s'", command->items[0].text);
}
