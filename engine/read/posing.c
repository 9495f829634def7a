#include "engine/read/posing.h"

#include "engine/model/flat.h"
#include "engine/read/infix.h"
#include "engine/read/selection.h"

#include <string.h>

/* The last of that name, as the formulas are otherwise about the last check. */
static const mx_query *find_lender(const mx_script *script, const char *name)
{
    for (guint i = script->queries->len; i-- > 0;)
        if (mx_query_is_wanted(script->queries->pdata[i], name))
            return script->queries->pdata[i];
    return NULL;
}

/* Reads a check-system for the last system if there is none, so that it meets the same limits. */
static mx_check *last_check(mx_task *task)
{
    const mx_script *script = task->script;
    if (script->systems->len == 0) {
        mx_fault_set(&task->fault, (uint32_t)task->length,
                     "the task has no system: it needs a define-system command");
        return NULL;
    }
    const mx_system *system = script->systems->pdata[script->systems->len - 1];
    const mx_sexp words[] = {
        {MX_SEXP_SYMBOL, .offset = system->offset, .text = "check-system"},
        {MX_SEXP_SYMBOL, .offset = system->offset, .text = system->name},
    };
    const mx_sexp command = {MX_SEXP_LIST, .offset = system->offset, .count = 2, .items = words};
    return script->checks->len || mx_read_command(&task->reader, &command)
               ? script->checks->pdata[script->checks->len - 1]
               : NULL;
}

static mx_query *add_query(mx_script *script, mx_check *check, const mx_query *lender,
                           const char *name, bool takes_fairness)
{
    mx_query *query = mx_script_add_query(script, check);
    query->name = mx_script_keep(script, name);
    query->offset = lender ? lender->offset : check->system->offset;
    for (guint i = 0; lender && i < lender->conditions->len; i++) {
        mx_formula *condition = lender->conditions->pdata[i];
        if (condition->attribute == MX_ASSUMPTION ||
            (condition->attribute == MX_FAIRNESS && takes_fairness))
            g_ptr_array_add(query->conditions, condition);
    }
    return query;
}

static const mx_ltl *read_formula(mx_reader *reader, const char *text, bool has_others,
                                  mx_posing_fault *fault)
{
    uint32_t end = 0;
    const mx_ltl *formula = mx_read_infix(reader, text, &end);
    if (formula)
        return formula;
    mx_fault cause = *reader->fault;
    fault->option = "ltl";
    fault->column = (uint32_t)g_utf8_strlen(text, cause.offset) + 1;
    fault->end_column = MAX((uint32_t)g_utf8_strlen(text, end), fault->column) + 1;
    g_autofree char *which = has_others ? g_strdup_printf("-%u", fault->formula) : g_strdup("");
    mx_fault_set(reader->fault, 0, "ltl%s, column %u: %s", which, fault->column, cause.message);
    return NULL;
}

/* A formula knows the variables by their names in a trace, the locals of instances too. */
static bool add_formulas(mx_task *task, mx_check *check, const mx_query *lender, const char *list,
                         mx_posing_fault *fault)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    mx_query bare = {.check = check, .conditions = none};
    g_autoptr(mx_flat) flat = mx_flat_new(task->script, &bare);
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < flat->variables.count; i++)
        g_hash_table_insert(variables, (char *)mx_flat_name(flat, flat->variables.items[i]),
                            GUINT_TO_POINTER(flat->variables.items[i]));
    mx_reader *reader = &task->reader;
    GHashTable *own_variables = reader->variables;
    reader->variables = variables;
    reader->no_primes_in = NULL;
    bool has_several = list[mx_infix_length(list)], is_read = true;
    for (const char *at = list; at && is_read; fault->formula += is_read) {
        size_t length = mx_infix_length(at);
        g_autofree char *text = g_strndup(at, length);
        g_autofree char *name = g_strdup_printf("ltl-%u", fault->formula);
        const mx_ltl *formula = read_formula(reader, text, has_several, fault);
        add_query(task->script, check, lender, name, true)->formula = formula;
        is_read = formula != NULL;
        at = at[length] ? at + length + 1 : NULL;
    }
    reader->variables = own_variables;
    return is_read;
}

bool mx_pose(mx_task *task, mx_posing posing, mx_posing_fault *fault)
{
    mx_script *script = task->script;
    *fault = (mx_posing_fault){0};
    const mx_query *lender = posing.lender ? find_lender(script, posing.lender) : NULL;
    if (posing.lender && !lender) {
        fault->option = "query";
        return mx_fail(&task->fault, 0, "the task has no query '%.200s'", posing.lender);
    }
    mx_check *check = lender ? lender->check : last_check(task);
    guint own_count = script->queries->len;
    if (!check || (posing.ltl && !add_formulas(task, check, lender, posing.ltl, fault)))
        return false;
    if (posing.deadlock)
        add_query(script, check, lender, "deadlock", false)->seeks_deadlock = true;
    g_ptr_array_remove_range(script->queries, 0, own_count);
    script->posing =
        (mx_posing){posing.ltl ? mx_script_keep(script, posing.ltl) : NULL,
                    posing.lender ? mx_script_keep(script, posing.lender) : NULL, posing.deadlock};
    return true;
}
