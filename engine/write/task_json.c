/* S-expressions to MoXI JSON, by the table that the reader follows. Terms nest deeper than Jansson
 * allows, so the text is written directly, and what is still to come waits on a stack. */
#include "engine/write/task.h"

#include "engine/read/attributes.h"
#include "engine/read/json_shape.h"
#include "engine/read/parse.h"

#include <jansson.h>
#include <string.h>

/* Fixed text, and then an S-expression unless that is NULL. */
typedef struct {
    const char *text;
    const mx_sexp *sexp;
    mx_shape shape;
} chore;

typedef struct {
    GString *out, *token;
    GArray *chores;
    mx_fault *fault;
} writer;

/* The last to be put off is the first to be written. */
static void later(writer *write, const char *text, const mx_sexp *sexp, mx_shape shape)
{
    g_array_append_vals(write->chores, &(chore){text, sexp, shape}, 1);
}

static void later_text(writer *write, const char *text)
{
    later(write, text, NULL, MX_SHAPE_ATOM);
}

/* An array of the items of `list` from `first` on. */
static void later_array(writer *write, const mx_sexp *list, uint32_t first, mx_shape shape)
{
    later_text(write, "]");
    for (uint32_t i = list->count; i-- > first;)
        later(write, i > first ? ", " : "", &list->items[i], shape);
    later_text(write, "[");
}

static int append_dump(const char *bytes, size_t length, void *out)
{
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

/* Numbers are strings too, since many JSON readers would round them. */
static void write_string(writer *write, const mx_sexp *atom)
{
    mx_write_atom(g_string_truncate(write->token, 0), atom);
    json_auto_t *string = json_string(write->token->str);
    json_dump_callback(string, append_dump, write->out, JSON_ENCODE_ANY);
}

/* An index or an arity, which the reader has found to fit 32 bits. */
static void write_count(writer *write, const mx_sexp *numeral)
{
    g_string_append_printf(write->out, "%" G_GUINT64_FORMAT,
                           g_ascii_strtoull(numeral->text, NULL, 10));
}

static void open_object(writer *write, const mx_sexp *symbol)
{
    g_string_append(write->out, "{\"symbol\": ");
    write_string(write, symbol);
}

static bool write_identifier(writer *write, const mx_sexp *identifier)
{
    if (identifier->kind != MX_SEXP_LIST) {
        write_string(write, identifier);
        return true;
    }
    open_object(write, &identifier->items[1]);
    if (mx_sexp_starts(identifier, "as")) {
        later_text(write, "}");
        later(write, ", \"qualifier\": \"as\", \"sort\": ", &identifier->items[2], MX_SHAPE_SORT);
        return true;
    }
    for (uint32_t i = 2; i < identifier->count; i++) {
        if (identifier->items[i].kind != MX_SEXP_NUMERAL)
            return mx_fail(write->fault, identifier->offset,
                           "MoXI JSON has no tester (_ is ...); compare with = instead");
        g_string_append(write->out, i == 2 ? ", \"indices\": [" : ", ");
        write_count(write, &identifier->items[i]);
    }
    g_string_append(write->out, "]}");
    return true;
}

/* A term or a sort: an identifier and its operands. */
static bool write_application(writer *write, const mx_sexp *sexp, mx_shape shape)
{
    bool is_term = shape == MX_SHAPE_TERM;
    while (is_term && mx_sexp_starts(sexp, "!") && sexp->count > 2 &&
           sexp->items[2].kind == MX_SEXP_KEYWORD)
        sexp = &sexp->items[1];
    if (is_term && mx_sexp_starts(sexp, "match"))
        return mx_fail(write->fault, sexp->offset, "MoXI JSON has no match; use ite instead");
    g_string_append(write->out, "{\"identifier\": ");
    if (is_term && mx_sexp_starts(sexp, "let")) {
        later_text(write, "]}");
        later(write, "}, \"args\": [", &sexp->items[2], MX_SHAPE_TERM);
        later(write, "{\"symbol\": \"let\", \"binders\": ", &sexp->items[1], MX_SHAPE_BINDINGS);
        return true;
    }
    later_text(write, "}");
    if (sexp->kind != MX_SEXP_LIST || mx_sexp_starts(sexp, "_") ||
        (is_term && mx_sexp_starts(sexp, "as")))
        return write_identifier(write, sexp);
    later_array(write, sexp, 1, shape);
    later_text(write, is_term ? ", \"args\": " : ", \"parameters\": ");
    if (!is_term)
        write_string(write, sexp->items);
    return !is_term || write_identifier(write, sexp->items);
}

static bool write_shape(writer *write, const mx_sexp *sexp, mx_shape shape)
{
    const mx_member *partner = mx_shape_partner(shape);
    if (shape == MX_SHAPE_TERM) {
        while (sexp->count == 1 && !mx_sexp_starts(sexp, "and") && !mx_sexp_starts(sexp, "or"))
            sexp = sexp->items;
    }
    if (shape == MX_SHAPE_TERM || shape == MX_SHAPE_SORT)
        return write_application(write, sexp, shape);
    if (shape == MX_SHAPE_ATOM) {
        /* The one number among a command's atoms is the arity of a sort. */
        (sexp->kind == MX_SEXP_NUMERAL ? write_count : write_string)(write, sexp);
    } else if (!partner) {
        later_array(write, sexp, 0, mx_shape_element(shape));
    } else {
        open_object(write, sexp->items);
        g_string_append_printf(write->out, ", \"%s\": ", partner->key);
        later_text(write, "}");
        if (shape == MX_SHAPE_TARGET)
            later_array(write, sexp, 1, MX_SHAPE_ATOM);
        else
            later(write, "", &sexp->items[1], partner->shape);
    }
    return true;
}

static bool write_value(writer *write, const mx_sexp *sexp, mx_shape shape)
{
    later(write, "", sexp, shape);
    while (write->chores->len) {
        chore job = g_array_index(write->chores, chore, write->chores->len - 1);
        g_array_set_size(write->chores, write->chores->len - 1);
        g_string_append(write->out, job.text);
        if (job.sexp && !write_shape(write, job.sexp, job.shape))
            return false;
    }
    return true;
}

/* JSON lists every :query before any :queries. To keep the order of results, a :query that comes
 * later is written as a :queries of one, which means the same. */
static bool write_repeated(writer *write, const mx_sexp *command, const mx_member *member)
{
    const mx_sexp *first_group = mx_next_attribute(command, "queries", NULL);
    bool is_open = false;
    for (uint32_t i = 2; i < command->count; i += 2) {
        const char *key = command->items[i].text;
        mx_sexp value = command->items[i + 1];
        if (!strcmp(key, "query") && first_group && first_group < &command->items[i]) {
            key = "queries";
            value = (mx_sexp){.kind = MX_SEXP_LIST, .count = 1, .items = &command->items[i + 1]};
        }
        if (strcmp(key, member->key) != 0)
            continue;
        if (!is_open)
            g_string_append_printf(write->out, ",\n  \"%s\": [", key);
        g_string_append(write->out, is_open ? ",\n   " : "\n   ");
        is_open = true;
        if (!write_value(write, &value, member->shape))
            return false;
    }
    g_string_append(write->out, is_open ? "]" : "");
    return true;
}

static bool write_members(writer *write, const mx_sexp *command, const mx_command_shape *shape)
{
    g_string_append_printf(write->out, "\n {\"command\": \"%s\"", shape->command);
    for (const mx_member *member = shape->members; member->key; member++) {
        if (member->kind == MX_MEMBER_REPEATED) {
            if (!write_repeated(write, command, member))
                return false;
            continue;
        }
        const mx_sexp *value = member->kind == MX_MEMBER_OPERAND
                                   ? &command->items[1 + (member - shape->members)]
                                   : mx_next_attribute(command, member->key, NULL);
        if (!value)
            continue;
        g_string_append_printf(
            write->out, ",%s\"%s\": ", member->shape == MX_SHAPE_ATOM ? " " : "\n  ", member->key);
        if (!write_value(write, value, member->shape))
            return false;
    }
    g_string_append_c(write->out, '}');
    return true;
}

/* Spells out the short forms that JSON lacks. */
static bool write_command(writer *write, const mx_sexp *command)
{
    const mx_sexp *own = command->items;
    const char *name = own[0].text;
    if (!strcmp(name, "define-const")) {
        mx_sexp items[] = {own[0], own[1], {.kind = MX_SEXP_LIST}, own[2], own[3]};
        return write_members(write, &(mx_sexp){.count = G_N_ELEMENTS(items), .items = items},
                             mx_command_shape_of("define-fun"));
    }
    if (!strcmp(name, "declare-sort") && command->count == 2) {
        mx_sexp items[] = {own[0], own[1], {.kind = MX_SEXP_NUMERAL, .text = "0"}};
        return write_members(write, &(mx_sexp){.count = G_N_ELEMENTS(items), .items = items},
                             mx_command_shape_of(name));
    }
    const mx_command_shape *shape = mx_command_shape_of(name);
    return shape ? write_members(write, command, shape)
                 : mx_fail(write->fault, command->offset, "MoXI JSON has no command %s", name);
}

static bool write_commands(GString *out, const mx_sexp *commands, mx_fault *fault)
{
    static const char *const without_effect[] = {"set-info", "set-option", "exit", NULL};
    g_autoptr(GString) token = g_string_new("");
    g_autoptr(GArray) chores = g_array_new(FALSE, FALSE, sizeof(chore));
    writer write = {out, token, chores, fault};
    const char *separator = "";
    g_string_append_c(out, '[');
    for (uint32_t i = 0; i < commands->count; i++) {
        const mx_sexp *command = &commands->items[i];
        if (g_strv_contains(without_effect, command->items[0].text))
            continue;
        g_string_append(out, separator);
        separator = ",";
        if (!write_command(&write, command))
            return false;
    }
    g_string_append(out, "\n]\n");
    return true;
}

bool mx_write_task_json(GString *out, mx_task *task)
{
    if (task->format->is_moxi)
        return write_commands(out, &task->commands, &task->fault);
    g_autoptr(GString) text = g_string_new("");
    mx_sexp commands;
    bool is_written = mx_write_task_text(text, task) &&
                      mx_parse_text(&task->arena, text->str, text->len, &commands, &task->fault) &&
                      write_commands(out, &commands, &task->fault);
    task->fault.offset = 0; /* a place in that text is none in the source */
    return is_written;
}
