/* Every theory, solved by another process that speaks SMT-LIB 2.6. Commands pile up until one of
 * them has an answer, so a check costs one round trip. A complaint about an earlier command then
 * comes in place of that answer, and nothing that the process says later is believed. */
#include "engine/solver/backend.h"

#include "engine/model/smtlib.h"
#include "engine/model/value.h"
#include "engine/model/walk.h"
#include "engine/solver/ledger.h"
#include "engine/solver/smt_values.h"

typedef struct {
    mx_smt base;
    const mx_solver *solver;
    mx_dialogue dialogue;
    mx_portable portable;
    mx_declared declared;
    mx_map switches; /* from an assumption to the copy of a variable that implies it */
    bool has_started, is_broken;

    /* Of the last check */
    mx_map values; /* by copy */
    mx_elements elements;
    GHashTable *core; /* the names of the switches that were needed; NULL until asked */
} process_solver;

static void break_off(process_solver *self, const char *cause)
{
    if (!self->is_broken)
        mx_ledger_note_failure("%s: %s", self->solver->name, cause);
    self->is_broken = true;
}

static void break_off_at_reply(process_solver *self)
{
    const mx_dialogue *reply = &self->dialogue;
    g_autofree char *message = g_strdup(mx_reply_text(reply, mx_reply_item(reply, 0, 1)));
    g_autofree char *surprise = g_strdup_printf("it replied '%.64s'", mx_reply_text(reply, 0));
    break_off(self, mx_reply_starts(reply, 0, "error") ? g_strdelimit(message, "\r\n", '\0')
                    : reply->tokens->len               ? surprise
                                                       : "it ended without an answer");
}

static void write_copy(process_solver *self, const char *before, mx_term copy, const char *after)
{
    GString *out = self->dialogue.unsent;
    g_string_append(out, before);
    mx_write_term(out, &(mx_style){.terms = self->portable.terms, .is_portable = true}, copy);
    g_string_append(out, after);
}

static void assert_copy(process_solver *self, mx_term copy)
{
    mx_portable_declare(self->dialogue.unsent, &self->portable, &(mx_list){&copy, 1, 1},
                        &self->declared);
    write_copy(self, "(assert ", copy, ")\n");
}

static mx_term copy_formula(process_solver *self, mx_term formula)
{
    mx_term copy = mx_portable_copy(&self->portable, formula);
    if (!copy)
        break_off(self, "a formula holds a value that SMT-LIB cannot write");
    return copy ? copy : MX_TRUE;
}

static void add(mx_smt *smt, mx_term formula)
{
    process_solver *self = (process_solver *)smt;
    assert_copy(self, copy_formula(self, formula));
}

/* SMT-LIB assumes only literals. */
static mx_term switch_for(process_solver *self, mx_term assumption)
{
    mx_terms *copies = self->portable.terms;
    mx_term variable = mx_map_get(&self->switches, assumption);
    if (!variable) {
        g_autofree char *name = g_strdup_printf("a%u", assumption);
        variable = mx_variable_new(copies, name, copies->sorts.boolean);
        mx_map_put(&self->switches, assumption, variable);
        assert_copy(self, mx_binary(copies, MX_OR, mx_negate(copies, variable),
                                    copy_formula(self, assumption)));
    }
    return variable;
}

static void forget_answer(process_solver *self)
{
    mx_map_reset(&self->values);
    g_hash_table_remove_all(self->elements.by_name);
    g_clear_pointer(&self->core, g_hash_table_unref);
}

static mx_answer check(mx_smt *smt, const mx_term *assumptions, uint32_t count)
{
    process_solver *self = (process_solver *)smt;
    mx_dialogue *dialogue = &self->dialogue;
    forget_answer(self);
    g_auto(mx_list) switches = {0};
    for (uint32_t i = 0; i < count; i++)
        mx_list_push(&switches, switch_for(self, assumptions[i]));
    if (self->is_broken)
        return MX_UNKNOWN;
    for (uint32_t i = 0; i < count; i++)
        write_copy(self, i ? " " : "(check-sat-assuming (", switches.items[i], "");
    g_string_append(dialogue->unsent, count ? "))\n" : "(check-sat)\n");

    if (!self->has_started)
        dialogue->socket = self->solver->start(self->solver);
    mx_ledger_note(self->solver->name);
    mx_dialogue_listen(dialogue);
    if (!self->has_started && mx_reply_starts(dialogue, 0, ":version"))
        mx_dialogue_listen(dialogue);
    self->has_started = true;

    const char *answer = mx_reply_text(dialogue, 0);
    if (g_str_equal(answer, "sat"))
        return MX_SAT;
    if (g_str_equal(answer, "unsat"))
        return MX_UNSAT;
    if (!g_str_equal(answer, "unknown"))
        break_off_at_reply(self);
    return MX_UNKNOWN;
}

static bool needed(mx_smt *smt, mx_term assumption)
{
    process_solver *self = (process_solver *)smt;
    mx_dialogue *dialogue = &self->dialogue;
    if (!self->core && !self->is_broken) {
        g_string_append(dialogue->unsent, "(get-unsat-assumptions)\n");
        mx_dialogue_listen(dialogue);
        if (!g_str_equal(mx_reply_text(dialogue, 0), "(") || mx_reply_starts(dialogue, 0, "error"))
            break_off_at_reply(self);
        self->core = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (uint32_t at = 1; at < dialogue->tokens->len; at++)
            g_hash_table_add(self->core, g_strdup(mx_reply_text(dialogue, at)));
    }
    mx_term variable = mx_map_get(&self->switches, assumption);
    return self->is_broken ||
           (variable &&
            g_hash_table_contains(self->core, mx_symbol_of(self->portable.terms, variable)->name));
}

static mx_term ask_value(process_solver *self, mx_term copy, const mx_sort *sort)
{
    mx_dialogue *dialogue = &self->dialogue;
    mx_term value = mx_map_get(&self->values, copy);
    if (value || self->is_broken)
        return value;
    write_copy(self, "(get-value (", copy, "))\n");
    if (!mx_dialogue_listen(dialogue) || mx_reply_starts(dialogue, 0, "error"))
        break_off_at_reply(self);
    value = mx_reply_value(dialogue, mx_reply_item(dialogue, mx_reply_item(dialogue, 0, 0), 1),
                           sort, copy, &self->portable, &self->elements);
    if (value)
        mx_map_put(&self->values, copy, value);
    return value;
}

/* cvc5 knows the field of another constructor only where a formula selects it. */
static mx_term ask_field(process_solver *self, mx_node field)
{
    const mx_terms *copies = self->portable.terms;
    const mx_sort *datatype = mx_sort_of(self->portable.from, field.args[0]);
    for (uint32_t i = 0; i < self->declared.fields.count; i++) {
        mx_term copy = self->declared.fields.items[i], operand = mx_arg_of(copies, copy, 0);
        if (mx_node_of(copies, copy).index == field.index &&
            mx_sort_of(copies, operand) == mx_portable_sort(&self->portable, datatype) &&
            ask_value(self, operand, datatype) == field.args[0])
            return ask_value(self, copy, field.sort);
    }
    return mx_value_default(self->portable.from, field.sort);
}

/* What no formula mentions can have any value, and declaring it now would discard the model. */
static mx_term value(mx_smt *smt, mx_term term)
{
    process_solver *self = (process_solver *)smt;
    mx_terms *terms = self->portable.from;
    mx_node node = mx_node_of(terms, term);
    if (node.op == MX_FIELD)
        return ask_field(self, node);
    mx_term copy = mx_portable_copy(&self->portable, term);
    bool is_symbol = node.op == MX_VARIABLE || node.op == MX_NEXT || node.op == MX_APPLY;
    if (!copy || (is_symbol && !mx_map_get(&self->declared.symbols,
                                           mx_node_of(self->portable.terms, copy).index + 1)))
        return mx_value_default(terms, node.sort);
    return ask_value(self, copy, node.sort);
}

static void release(mx_smt *smt)
{
    process_solver *self = (process_solver *)smt;
    forget_answer(self);
    mx_dialogue_clear(&self->dialogue);
    mx_portable_clear(&self->portable);
    mx_declared_clear(&self->declared);
    mx_map_clear(&self->switches);
    mx_map_clear(&self->values);
    g_hash_table_unref(self->elements.by_name);
    g_free(self);
}

mx_smt *mx_smt_process_new(mx_context *context, const mx_solver *solver,
                           unsigned features G_GNUC_UNUSED)
{
    static const mx_backend backend = {add, check, needed, value, NULL, release, NULL};
    process_solver *self = g_new0(process_solver, 1);
    self->base.backend = &backend;
    self->solver = solver;
    self->elements.by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    mx_portable_init(&self->portable, context->terms);
    mx_dialogue_init(&self->dialogue, -1);
    g_string_append(self->dialogue.unsent, "(set-option :print-success false)\n"
                                           "(set-option :produce-models true)\n"
                                           "(set-option :produce-unsat-assumptions true)\n"
                                           "(set-logic ALL)\n");
    return &self->base;
}
