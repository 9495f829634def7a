#include "engine/write/script.h"

#include "engine/model/name.h"
#include "engine/model/smtlib.h"

static void open_command(GString *out, const mx_terms *terms, const char *command,
                         const mx_system *system)
{
    g_string_append_printf(out, "%s(%s ", out->len ? "\n" : "", command);
    mx_name_write(out, system->name);
    const mx_term *variable = system->variables.items;
    for (mx_role role = MX_INPUT; role < MX_ROLE_COUNT; role++) {
        g_string_append_printf(out, "\n  :%s (", mx_role_name(role));
        for (uint32_t i = 0; i < system->role_count[role]; i++) {
            const mx_symbol *symbol = mx_symbol_of(terms, *variable++);
            g_string_append(out, i ? " (" : "(");
            mx_name_write(out, symbol->name);
            g_string_append_printf(out, " %s)", symbol->sort->text);
        }
        g_string_append_c(out, ')');
    }
}

static void write_formula(GString *out, mx_terms *terms, const mx_formula *formula)
{
    g_string_append_printf(out, "\n  :%s ", mx_attribute_name(formula->attribute));
    if (formula->name) {
        g_string_append_c(out, '(');
        mx_name_write(out, formula->name);
        g_string_append_c(out, ' ');
    }
    mx_write_term(out, &(mx_style){.terms = terms}, formula->term);
    g_string_append(out, formula->name ? ")" : "");
}

static void write_query(GString *out, mx_terms *terms, const mx_query *query, GHashTable *written)
{
    for (guint i = 0; i < query->conditions->len; i++)
        if (g_hash_table_add(written, query->conditions->pdata[i]))
            write_formula(out, terms, query->conditions->pdata[i]);
    g_string_append(out, "\n  :query (");
    mx_name_write(out, query->name);
    g_string_append(out, " (");
    for (guint i = 0; i < query->conditions->len; i++) {
        g_string_append(out, i ? " " : "");
        mx_name_write(out, ((const mx_formula *)query->conditions->pdata[i])->name);
    }
    g_string_append(out, "))");
}

void mx_write_script(GString *out, const mx_script *script)
{
    const mx_system *system = script->systems->pdata[0];
    open_command(out, script->terms, "define-system", system);
    for (mx_attribute attribute = MX_INIT; attribute <= MX_INV; attribute++)
        write_formula(out, script->terms, &system->formulas[attribute]);
    g_string_append(out, ")\n");
    open_command(out, script->terms, "check-system", system);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < script->queries->len; i++)
        write_query(out, script->terms, script->queries->pdata[i], written);
    g_string_append(out, ")\n");
}
