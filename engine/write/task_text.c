#include "engine/write/task.h"

#include "engine/model/name.h"
#include "engine/write/script.h"

#include <string.h>

static void append_zeros(GString *out, gint64 count)
{
    while (count-- > 0)
        g_string_append_c(out, '0');
}

/* SMT-LIB has no exponents, so the point moves instead. `text` has no sign. */
static void write_decimal(GString *out, const char *text)
{
    size_t length = strcspn(text, "eE"), whole = strcspn(text, ".eE");
    gint64 exponent = 0;
    if (!text[length] || !g_ascii_string_to_signed(text + length + 1, 10, -MX_MAX_EXPONENT,
                                                   MX_MAX_EXPONENT, &exponent, NULL)) {
        g_string_append(out, text);
        return;
    }
    g_autoptr(GString) digits = g_string_new("");
    gint64 point = (gint64)whole + exponent;
    append_zeros(digits, 1 - point);
    point = MAX(point, 1);
    for (size_t i = 0; i < length; i++)
        if (i != whole)
            g_string_append_c(digits, text[i]);
    append_zeros(digits, point + 1 - (gint64)digits->len);
    g_string_insert_c(digits, point, '.');
    g_string_append(out, digits->str + MIN((gint64)strspn(digits->str, "0"), point - 1));
}

static void write_symbol(GString *out, const mx_sexp *symbol)
{
    /* Not mx_name_write: a bare `let` or `_` must stay bare. */
    bool has_bars = symbol->is_quoted;
    for (const char *at = symbol->text; *at; at++)
        has_bars = has_bars || !mx_name_allows(*at);
    g_string_append(out, has_bars ? "|" : "");
    g_string_append(out, symbol->text);
    g_string_append(out, has_bars ? "|" : "");
    g_string_append(out, symbol->is_primed ? "'" : "");
}

void mx_write_atom(GString *out, const mx_sexp *atom)
{
    switch (atom->kind) {
    case MX_SEXP_SYMBOL:
        write_symbol(out, atom);
        break;
    case MX_SEXP_KEYWORD:
        g_string_append_printf(out, ":%s", atom->text);
        break;
    case MX_SEXP_STRING:
        g_string_append_printf(out, "\"%s\"", atom->text);
        break;
    case MX_SEXP_DECIMAL:
        g_string_append(out, atom->text[0] == '-' ? "-" : "");
        write_decimal(out, atom->text + (atom->text[0] == '-'));
        break;
    default:
        g_string_append(out, atom->text);
    }
}

/* SMT-LIB has no negative literals either. They stay if the task has a `-` of its own. */
static void write_leaf(GString *out, const mx_task *task, mx_sexp atom)
{
    bool negates = (atom.kind == MX_SEXP_NUMERAL || atom.kind == MX_SEXP_DECIMAL) &&
                   atom.text[0] == '-' && !g_hash_table_contains(task->reader.globals, "-");
    atom.text += negates;
    g_string_append(out, negates ? "(- " : "");
    mx_write_atom(out, &atom);
    g_string_append(out, negates ? ")" : "");
}

typedef struct {
    const mx_sexp *list;
    uint32_t written;
} open_list;

static void write_command(GString *out, const mx_task *task, const mx_sexp *command)
{
    bool has_attributes = g_str_has_suffix(command->items[0].text, "-system");
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(open_list));
    g_array_append_vals(open, &(open_list){command, 0}, 1);
    g_string_append(out, has_attributes && out->len ? "\n(" : "(");
    while (open->len) {
        open_list *top = &g_array_index(open, open_list, open->len - 1);
        if (top->written == top->list->count) {
            g_string_append_c(out, ')');
            g_array_set_size(open, open->len - 1);
            continue;
        }
        const mx_sexp *item = &top->list->items[top->written++];
        if (has_attributes && open->len == 1 && item->kind == MX_SEXP_KEYWORD)
            g_string_append(out, "\n  ");
        else if (top->written > 1)
            g_string_append_c(out, ' ');
        if (item->kind == MX_SEXP_LIST) {
            g_string_append_c(out, '(');
            g_array_append_vals(open, &(open_list){item, 0}, 1);
        } else {
            write_leaf(out, task, *item);
        }
    }
    g_string_append_c(out, '\n');
}

static const char *logic_of_design(const mx_script *script)
{
    const mx_system *system = script->systems->pdata[0];
    for (uint32_t i = 0; i < system->variables.count; i++)
        if (mx_sort_of(script->terms, system->variables.items[i])->kind == MX_SORT_ARRAY)
            return "QF_ABV";
    return "QF_BV";
}

bool mx_write_task_text(GString *out, mx_task *task)
{
    if (task->design)
        g_string_append_printf(out, "(set-logic %s)\n", logic_of_design(task->script));
    for (uint32_t i = 0; i < task->commands.count; i++)
        write_command(out, task, &task->commands.items[i]);
    if (!task->format->is_moxi)
        mx_write_script(out, task->script);
    return true;
}
