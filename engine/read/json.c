/* MoXI JSON to the S-expressions of MoXI text. It works from the top down: each list is made with
 * empty slots, and filling them is put on a stack, so depth costs no recursion. */
#include "engine/read/json_shape.h"
#include "engine/read/parse.h"

#include <string.h>

typedef struct {
    const mx_sexp *json;
    mx_shape shape;
    mx_sexp *slot;
} chore;

typedef struct {
    mx_arena *arena;
    GArray *chores;
    mx_fault *fault;
} converter;

static void later(converter *convert, const mx_sexp *json, mx_shape shape, mx_sexp *slot)
{
    chore next = {json, shape, slot};
    g_array_append_val(convert->chores, next);
}

/* The elements of `array`, which may be NULL, go to consecutive slots, the first one first. */
static void later_each(converter *convert, const mx_sexp *array, mx_shape shape, mx_sexp *slots)
{
    for (uint32_t i = array ? array->count : 0; i-- > 0;)
        later(convert, &array->items[i], shape, &slots[i]);
}

static mx_sexp *make_list(converter *convert, mx_sexp *slot, uint32_t count, const mx_sexp *json)
{
    mx_sexp *items = mx_arena_take(convert->arena, count * sizeof *items);
    *slot = (mx_sexp){.kind = MX_SEXP_LIST, .offset = json->offset, .count = count, .items = items};
    return items;
}

static mx_sexp word(mx_sexp_kind kind, const char *text, const mx_sexp *json)
{
    return (mx_sexp){.kind = kind, .offset = json->offset, .text = text};
}

static bool expect(converter *convert, const mx_sexp *json, mx_sexp_kind kind)
{
    return !json || json->kind == kind ||
           mx_fail(convert->fault, json->offset, "expected a JSON %s here",
                   kind == MX_SEXP_LIST     ? "array"
                   : kind == MX_SEXP_OBJECT ? "object"
                                            : "string");
}

static const mx_sexp *lookup(const mx_sexp *object, const char *key)
{
    for (uint32_t i = 0; i < object->count; i += 2)
        if (!strcmp(object->items[i].text, key))
            return &object->items[i + 1];
    return NULL;
}

/* Sorts an object's values by `members`, refusing other keys, repeats and missing operands. */
static bool unpack(converter *convert, const mx_sexp *object, const mx_member *members,
                   size_t count, const mx_sexp **values)
{
    if (!expect(convert, object, MX_SEXP_OBJECT))
        return false;
    for (uint32_t i = 0; i < object->count; i += 2) {
        const mx_sexp *key = &object->items[i];
        size_t at = 0;
        while (at < count && strcmp(members[at].key, key->text) != 0 &&
               g_strcmp0(members[at].alias, key->text) != 0)
            at++;
        if (at == count)
            return mx_fail(convert->fault, key->offset, "unknown key \"%.100s\"", key->text);
        if (values[at])
            return mx_fail(convert->fault, key->offset, "the key \"%s\" is repeated", key->text);
        values[at] = key + 1;
    }
    for (size_t at = 0; at < count; at++)
        if (!values[at] && members[at].kind == MX_MEMBER_OPERAND)
            return mx_fail(convert->fault, object->offset, "this object lacks the key \"%s\"",
                           members[at].key);
    return true;
}

static const mx_member symbol_member = {.key = "symbol"};

static mx_member optional(const char *key)
{
    return (mx_member){.key = key, .kind = MX_MEMBER_ATTRIBUTE};
}

static bool convert_atom(converter *convert, const mx_sexp *json, mx_sexp *slot)
{
    if (json->kind != MX_SEXP_STRING && json->kind != MX_SEXP_NUMERAL)
        return mx_fail(convert->fault, json->offset, "expected a JSON string or number here");
    return mx_sexp_atom(convert->arena, json->text, strlen(json->text), json->offset, slot,
                        convert->fault);
}

static bool is_word(const mx_sexp *json, const char *text)
{
    return json->kind == MX_SEXP_STRING && !strcmp(json->text, text);
}

static bool convert_identifier(converter *convert, const mx_sexp *json, mx_sexp *slot)
{
    if (json->kind != MX_SEXP_OBJECT)
        return convert_atom(convert, json, slot);
    const mx_sexp *values[3] = {0};
    if (lookup(json, "qualifier")) {
        const mx_member members[] = {symbol_member, {.key = "sort"}, {.key = "qualifier"}};
        if (!unpack(convert, json, members, 3, values))
            return false;
        if (!is_word(values[2], "as"))
            return mx_fail(convert->fault, values[2]->offset, "the only qualifier is \"as\"");
        mx_sexp *items = make_list(convert, slot, 3, json);
        items[0] = word(MX_SEXP_SYMBOL, "as", json);
        later(convert, values[1], MX_SHAPE_SORT, &items[2]);
        return convert_atom(convert, values[0], &items[1]);
    }
    const mx_member members[] = {symbol_member, optional("indices")};
    if (!unpack(convert, json, members, 2, values) || !expect(convert, values[1], MX_SEXP_LIST))
        return false;
    if (!values[1] || values[1]->count == 0)
        return convert_atom(convert, values[0], slot);
    mx_sexp *items = make_list(convert, slot, 2 + values[1]->count, json);
    items[0] = word(MX_SEXP_SYMBOL, "_", json);
    later_each(convert, values[1], MX_SHAPE_ATOM, items + 2);
    return convert_atom(convert, values[0], &items[1]);
}

static bool convert_let(converter *convert, chore job, const mx_sexp *head, const mx_sexp *args)
{
    const mx_sexp *values[2] = {0};
    const mx_member members[] = {{.key = "binders"}, optional("symbol")};
    if (!unpack(convert, head, members, 2, values))
        return false;
    if (values[1] && !is_word(values[1], "let"))
        return mx_fail(convert->fault, values[1]->offset, "only \"let\" takes binders");
    if (!args || args->count != 1)
        return mx_fail(convert->fault, job.json->offset, "a let needs one body in \"args\"");
    mx_sexp *items = make_list(convert, job.slot, 3, job.json);
    items[0] = word(MX_SEXP_SYMBOL, "let", head);
    later(convert, &args->items[0], MX_SHAPE_TERM, &items[2]);
    later(convert, values[0], MX_SHAPE_BINDINGS, &items[1]);
    return true;
}

/* A term or a sort: an identifier and its operands. */
static bool convert_application(converter *convert, chore job)
{
    bool is_term = job.shape == MX_SHAPE_TERM;
    const mx_sexp *values[2] = {0};
    const mx_member members[] = {{.key = "identifier"}, optional(is_term ? "args" : "parameters")};
    if (!unpack(convert, job.json, members, 2, values) || !expect(convert, values[1], MX_SEXP_LIST))
        return false;
    if (is_term && values[0]->kind == MX_SEXP_OBJECT && lookup(values[0], "binders"))
        return convert_let(convert, job, values[0], values[1]);
    mx_sexp head;
    if (!convert_identifier(convert, values[0], &head))
        return false;
    if (values[1] && (values[1]->count || mx_sexp_is(&head, "and") || mx_sexp_is(&head, "or"))) {
        mx_sexp *items = make_list(convert, job.slot, 1 + values[1]->count, job.json);
        items[0] = head;
        later_each(convert, values[1], job.shape, items + 1);
    } else {
        *job.slot = head;
    }
    return true;
}

static bool convert_pair(converter *convert, chore job, const mx_member *partner)
{
    const mx_sexp *values[2] = {0};
    if (!unpack(convert, job.json, (mx_member[]){symbol_member, *partner}, 2, values))
        return false;
    if (job.shape != MX_SHAPE_TARGET) {
        mx_sexp *items = make_list(convert, job.slot, 2, job.json);
        later(convert, values[1], partner->shape, &items[1]);
        return convert_atom(convert, values[0], items);
    }
    if (!expect(convert, values[1], MX_SEXP_LIST))
        return false;
    mx_sexp *items = make_list(convert, job.slot, 1 + (values[1] ? values[1]->count : 0), job.json);
    later_each(convert, values[1], MX_SHAPE_ATOM, items + 1);
    return convert_atom(convert, values[0], items);
}

static bool do_chore(converter *convert, chore job)
{
    if (job.shape == MX_SHAPE_ATOM)
        return convert_atom(convert, job.json, job.slot);
    if (job.shape == MX_SHAPE_TERM || job.shape == MX_SHAPE_SORT)
        return convert_application(convert, job);
    if (mx_shape_partner(job.shape))
        return convert_pair(convert, job, mx_shape_partner(job.shape));
    if (!expect(convert, job.json, MX_SEXP_LIST))
        return false;
    later_each(convert, job.json, mx_shape_element(job.shape),
               make_list(convert, job.slot, job.json->count, job.json));
    return true;
}

static bool convert_members(converter *convert, const mx_sexp *json, const mx_command_shape *shape,
                            mx_sexp *slot)
{
    mx_member members[MX_MAX_MEMBERS];
    const mx_sexp *values[MX_MAX_MEMBERS] = {0};
    size_t count = 0;
    for (; shape->members[count].key; count++)
        members[count] = shape->members[count];
    members[count] = optional("command");
    if (!unpack(convert, json, members, count + 1, values))
        return false;
    uint32_t room = 1, used = 1;
    for (size_t i = 0; i < count; i++) {
        if (members[i].kind == MX_MEMBER_REPEATED && !expect(convert, values[i], MX_SEXP_LIST))
            return false;
        room += members[i].kind == MX_MEMBER_REPEATED && values[i] ? 2 * values[i]->count : 2;
    }
    mx_sexp *items = make_list(convert, slot, room, json);
    items[0] = word(MX_SEXP_SYMBOL, shape->command, json);
    for (size_t i = 0; i < count; i++) {
        bool repeats = members[i].kind == MX_MEMBER_REPEATED;
        for (uint32_t j = 0; values[i] && j < (repeats ? values[i]->count : 1); j++) {
            if (members[i].kind != MX_MEMBER_OPERAND)
                items[used++] = word(MX_SEXP_KEYWORD, members[i].key, values[i] - 1);
            later(convert, repeats ? &values[i]->items[j] : values[i], members[i].shape,
                  &items[used++]);
        }
    }
    slot->count = used;
    return true;
}

static bool convert_command(converter *convert, const mx_sexp *json, mx_sexp *slot)
{
    if (!expect(convert, json, MX_SEXP_OBJECT))
        return false;
    const mx_sexp *name = lookup(json, "command");
    if (!expect(convert, name, MX_SEXP_STRING))
        return false;
    /* The reference translator writes {} for exit. */
    if (json->count == 0 || (name && is_word(name, "exit") && json->count == 2)) {
        *make_list(convert, slot, 1, json) = word(MX_SEXP_SYMBOL, "exit", json);
        return true;
    }
    /* The schema lets declare-const alone go without "command". */
    if (!name && !lookup(json, "sort"))
        return mx_fail(convert->fault, json->offset, "this object lacks the key \"command\"");
    const mx_command_shape *shape = mx_command_shape_of(name ? name->text : "declare-const");
    if (!shape)
        return mx_fail(convert->fault, name ? name->offset : 0,
                       "MoXI JSON has no command \"%.100s\"", name ? name->text : "");
    return convert_members(convert, json, shape, slot);
}

bool mx_parse_json(mx_arena *arena, const char *source, size_t length, mx_sexp *commands,
                   mx_fault *fault)
{
    mx_arena scratch = {0};
    g_autoptr(GArray) chores = g_array_new(FALSE, FALSE, sizeof(chore));
    converter convert = {arena, chores, fault};
    mx_sexp document = {0};
    bool ok = mx_parse_raw_json(&scratch, source, length, &document, fault) &&
              (document.kind == MX_SEXP_LIST ||
               mx_fail(fault, document.offset, "a MoXI JSON task is an array of commands"));
    mx_sexp *items = ok ? make_list(&convert, commands, document.count, &document) : NULL;
    for (uint32_t i = 0; ok && i < document.count; i++) {
        ok = convert_command(&convert, &document.items[i], &items[i]);
        while (ok && chores->len) {
            chore job = g_array_index(chores, chore, chores->len - 1);
            g_array_set_size(chores, chores->len - 1);
            ok = do_chore(&convert, job);
        }
    }
    mx_arena_clear(&scratch);
    return ok;
}
