/* A VMT file is SMT-LIB whose annotations pick out a system. Each declared constant is read as a
 * variable; once every :next is known, those that stand for next values become primes. */
#include "engine/read/vmt.h"

#include "engine/model/walk.h"
#include "engine/read/parse.h"
#include "engine/read/vmt_ltl.h"

#include <string.h>

typedef enum { NEXT, INIT, TRANS, INVARIANT, LIVENESS, TEMPORAL, HINT } meaning;

static const struct {
    const char *keyword;
    meaning means;
} attributes[] = {
    {"next", NEXT},
    {"init", INIT},
    {"trans", TRANS},
    {"invar-property", INVARIANT},
    {"live-property", LIVENESS},
    {"ltl-property", TEMPORAL},
    {"named", HINT},
    {"predicate", HINT},
};

typedef struct {
    meaning means;
    mx_term term;
    const mx_sexp *keyword, *value;
} annotation;

typedef struct {
    mx_reader *reader;
    mx_terms *terms;
    GArray *annotations;
    mx_list variables; /* as declared */
    mx_map partners;   /* from each side of a :next to the other */
    mx_map primes;     /* from each next variable to its partner's prime; then a memo */
    mx_map operators;  /* the temporal ones */
} builder;

static bool note_attribute(builder *build, annotation noted)
{
    mx_reader *reader = build->reader;
    const char *keyword = noted.keyword->text;
    size_t row = 0;
    while (row < G_N_ELEMENTS(attributes) && strcmp(attributes[row].keyword, keyword) != 0)
        row++;
    if (row == G_N_ELEMENTS(attributes))
        return mx_refuse(reader, noted.keyword, "the annotation :%s is not supported", keyword);
    noted.means = attributes[row].means;
    if (noted.means == HINT)
        return true;
    if (g_hash_table_size(reader->variables))
        return mx_refuse(reader, noted.keyword, ":%s cannot stand in a function with parameters",
                         keyword);
    if (!noted.value)
        return mx_refuse(reader, noted.keyword, ":%s needs a value", keyword);
    if ((noted.means == INIT || noted.means == TRANS) && !mx_sexp_is(noted.value, "true"))
        return mx_refuse(reader, noted.value, "expected :%s true", keyword);
    g_array_append_val(build->annotations, noted);
    return noted.means == NEXT ||
           mx_coerce(reader, noted.keyword, noted.term, build->terms->sorts.boolean);
}

static bool annotate(void *annotator, const mx_sexp *list, mx_term term)
{
    builder *build = annotator;
    for (const mx_sexp *at = &list->items[2], *end = list->items + list->count; at < end;) {
        annotation noted = {.term = term, .keyword = at++};
        if (noted.keyword->kind != MX_SEXP_KEYWORD)
            return mx_refuse(build->reader, noted.keyword, "expected a :keyword");
        if (at < end && at->kind != MX_SEXP_KEYWORD)
            noted.value = at++;
        if (!note_attribute(build, noted))
            return false;
    }
    return true;
}

/* In VMT a prime is part of a name, which a `~` then keeps from meaning MoXI's. */
static void prepare_syntax(mx_task *task)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_ptr_array_add(open, &task->commands);
    while (open->len) {
        const mx_sexp *list = g_ptr_array_steal_index(open, open->len - 1);
        for (mx_sexp *item = (mx_sexp *)list->items; item < list->items + list->count; item++) {
            if (item->count) {
                g_ptr_array_add(open, item);
            } else if (item->is_primed) {
                g_autofree char *name = g_strconcat(item->text, "'~", NULL);
                item->text = mx_arena_text(&task->arena, name, strlen(name));
                item->is_primed = false;
            }
        }
    }
}

static bool declare_variable(builder *build, const mx_sexp *command)
{
    mx_reader *reader = build->reader;
    const mx_sort *sort = mx_read_sort(reader, &command->items[command->count - 1]);
    mx_global *global = sort ? mx_declare_global(reader, &command->items[1]) : NULL;
    if (!global)
        return false;
    global->kind = MX_GLOBAL_DEFINED;
    global->term = mx_variable_new(build->terms, command->items[1].text, sort);
    mx_list_push(&build->variables, global->term);
    return build->variables.count <= MX_MAX_VARIABLES ||
           mx_refuse(reader, command, "the task is past the limit of %d variables",
                     MX_MAX_VARIABLES);
}

static bool declares_variable(const mx_sexp *command)
{
    if (mx_sexp_starts(command, "declare-const"))
        return command->count == 3;
    return mx_sexp_starts(command, "declare-fun") && command->count == 4 &&
           command->items[2].kind == MX_SEXP_LIST && command->items[2].count == 0;
}

/* Adds to `declarations` the commands that MoXI would need too. */
static bool read_command(builder *build, const mx_sexp *command, GArray *declarations)
{
    const char *name =
        command->count && command->items->kind == MX_SEXP_SYMBOL ? command->items->text : "";
    if (declares_variable(command))
        return declare_variable(build, command);
    if (!strcmp(name, "assert"))
        return (command->count == 2 && mx_sexp_is(&command->items[1], "true")) ||
               mx_refuse(build->reader, command, "VMT asserts nothing but true");
    if (g_str_has_suffix(name, "-system"))
        return mx_refuse(build->reader, command, "this is no command of VMT");
    if (g_str_has_prefix(name, "declare-") || !strcmp(name, "define-sort") ||
        !strcmp(name, "set-logic"))
        g_array_append_vals(declarations, command, 1);
    return mx_read_command(build->reader, command);
}

static bool read_commands(builder *build, mx_task *task)
{
    g_autoptr(GArray) declarations = g_array_new(FALSE, FALSE, sizeof(mx_sexp));
    for (uint32_t i = 0; i < task->commands.count; i++)
        if (!read_command(build, &task->commands.items[i], declarations))
            return false;
    task->commands.count = declarations->len;
    task->commands.items =
        mx_arena_copy(&task->arena, declarations->data, declarations->len * sizeof(mx_sexp));
    return true;
}

static bool is_variable(const mx_terms *terms, mx_term term)
{
    return mx_op_of(terms, term) == MX_VARIABLE;
}

static bool pair_variables(builder *build, const annotation *link)
{
    mx_reader *reader = build->reader;
    if (!mx_read_name(reader, link->value, "a variable"))
        return false;
    mx_term now = link->term, next = mx_read_leaf(reader, link->value);
    if (!next)
        return false;
    if (!is_variable(build->terms, now) || !is_variable(build->terms, next) || now == next)
        return mx_refuse(reader, link->keyword, ":next must link two declared variables");
    if (!mx_coerce(reader, link->value, next, mx_sort_of(build->terms, now)))
        return false;
    if (mx_map_get(&build->primes, next) == mx_next(build->terms, now))
        return true;
    if (mx_map_get(&build->partners, now) || mx_map_get(&build->partners, next))
        return mx_refuse(
            reader, link->keyword, "'%s' is already linked by another :next",
            mx_symbol_of(build->terms, mx_map_get(&build->partners, now) ? now : next)->name);
    mx_map_put(&build->partners, now, next);
    mx_map_put(&build->partners, next, now);
    mx_map_put(&build->primes, next, mx_next(build->terms, now));
    return true;
}

static void add_variables(const builder *build, mx_system *system, mx_role role)
{
    for (uint32_t i = 0; i < build->variables.count; i++) {
        mx_term variable = build->variables.items[i];
        if (!mx_map_get(&build->primes, variable) &&
            role == (mx_map_get(&build->partners, variable) ? MX_LOCAL : MX_INPUT)) {
            mx_list_push(&system->variables, variable);
            system->role_count[role]++;
        }
    }
}

/* A query asks for a violation: a state outside an invariant, a path that leaves a liveness
 * property's states infinitely often, or one on which a temporal formula is false. */
static bool add_query(builder *build, mx_check *check, const annotation *property,
                      GHashTable *names)
{
    mx_script *script = build->reader->script;
    uint32_t number = 0;
    if (!mx_read_numeral(build->reader, property->value, &number))
        return false;
    mx_formula *condition =
        mx_script_condition(script, property->means == INVARIANT ? MX_REACHABLE : MX_FAIRNESS,
                            mx_negate(build->terms, property->term), property->keyword->offset,
                            "%s-%u", property->keyword->text, number);
    mx_query *query = mx_script_add_query(script, check);
    query->name = condition->name;
    query->offset = condition->offset;
    if (property->means != TEMPORAL)
        g_ptr_array_add(query->conditions, condition);
    else if (!(query->formula = mx_vmt_formula(build->reader, property->keyword, &build->operators,
                                               property->term)))
        return false;
    return g_hash_table_add(names, (char *)query->name) ||
           mx_refuse(build->reader, property->value, "two properties are :%s %u",
                     property->keyword->text, number);
}

static bool add_formulas(builder *build, mx_system *system, mx_list parts[MX_TRANS + 1])
{
    mx_check *check = mx_script_add_plain_check(build->reader->script, system);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < build->annotations->len; i++) {
        annotation noted = g_array_index(build->annotations, annotation, i);
        if (noted.means == NEXT)
            continue;
        noted.term = mx_substitute(build->terms, noted.term, &build->primes);
        if (noted.means != TEMPORAL &&
            mx_vmt_is_temporal(build->terms, &build->operators, noted.term))
            return mx_refuse(build->reader, noted.keyword,
                             ":%s cannot have a temporal operator; only :ltl-property can",
                             noted.keyword->text);
        if (noted.means != TRANS && noted.means != TEMPORAL &&
            mx_has(build->terms, noted.term, MX_HAS_NEXT))
            return mx_refuse(build->reader, noted.keyword,
                             ":%s speaks of one state only, but this has a next variable",
                             noted.keyword->text);
        if (noted.means == INIT || noted.means == TRANS) {
            mx_attribute attribute = noted.means == INIT ? MX_INIT : MX_TRANS;
            mx_list_push(&parts[attribute], noted.term);
            system->formulas[attribute].offset = noted.keyword->offset;
        } else if (!add_query(build, check, &noted, names)) {
            return false;
        }
    }
    return true;
}

static bool build_script(builder *build)
{
    for (guint i = 0; i < build->annotations->len; i++) {
        const annotation *noted = &g_array_index(build->annotations, annotation, i);
        if (noted->means == NEXT && !pair_variables(build, noted))
            return false;
    }
    mx_system *system = mx_script_add_system(build->reader->script);
    system->name = "main";
    add_variables(build, system, MX_INPUT);
    add_variables(build, system, MX_LOCAL);
    mx_list parts[MX_TRANS + 1] = {0};
    bool is_built = add_formulas(build, system, parts);
    for (mx_attribute attribute = MX_INIT; attribute <= MX_TRANS; attribute++) {
        system->formulas[attribute].term = mx_all(build->terms, &parts[attribute]);
        mx_list_clear(&parts[attribute]);
    }
    return is_built;
}

static gboolean is_defined(gpointer name G_GNUC_UNUSED, gpointer global,
                           gpointer none G_GNUC_UNUSED)
{
    return ((const mx_global *)global)->kind == MX_GLOBAL_DEFINED;
}

/* Passes over a comment, a name in bars or a string, or else one byte. */
static const char *after(const char *at)
{
    const char *closers = *at == ';' ? "\r\n" : *at == '|' ? "|" : *at == '"' ? "\"" : NULL;
    if (closers)
        at += 1 + strcspn(at + 1, closers);
    return at + (*at != '\0');
}

/* Not g_str_has_prefix, which may measure all the rest of the source. */
static bool starts_with(const char *at, const char *word)
{
    return !strncmp(at, word, strlen(word));
}

bool mx_is_vmt(const char *source, size_t length G_GNUC_UNUSED)
{
    bool is_annotated = false, has_keyword = false;
    for (const char *at = source; *at; at = after(at)) {
        if (*at == '(') {
            const char *head = at + 1 + strspn(at + 1, " \t\r\n");
            if (starts_with(head, "define-system"))
                return false;
            is_annotated = is_annotated || *head == '!';
        }
        for (size_t i = 0; *at == ':' && is_annotated && i < G_N_ELEMENTS(attributes); i++)
            has_keyword = has_keyword || (attributes[i].means != HINT &&
                                          starts_with(at + 1, attributes[i].keyword));
    }
    return has_keyword;
}

bool mx_read_vmt(mx_task *task)
{
    g_autoptr(GArray) annotations = g_array_new(FALSE, FALSE, sizeof(annotation));
    builder build = {
        .reader = &task->reader, .terms = task->script->terms, .annotations = annotations};
    if (!mx_parse_text(&task->arena, task->source, task->length, &task->commands, &task->fault))
        return false;
    prepare_syntax(task);
    mx_vmt_declare_operators(&task->reader, &build.operators);
    task->reader.annotate = annotate;
    task->reader.annotator = &build;
    bool is_read = read_commands(&build, task);
    task->reader.annotate = NULL;
    task->reader.annotator = NULL;
    g_hash_table_remove_all(task->reader.variables);
    is_read = is_read && build_script(&build);
    /* Definitions are over the unprimed next variables, so evidence must not reach them. */
    g_hash_table_foreach_remove(task->reader.globals, is_defined, NULL);
    mx_vmt_forget_operators(&task->reader);
    mx_map_clear(&build.operators);
    mx_list_clear(&build.variables);
    mx_map_clear(&build.partners);
    mx_map_clear(&build.primes);
    return is_read;
}
