#include "engine/read/task.h"

#include "engine/read/aiger.h"
#include "engine/read/btor2.h"
#include "engine/read/parse.h"
#include "engine/read/vmt.h"

#include <string.h>

static bool read_commands(mx_task *task)
{
    for (uint32_t i = 0; i < task->commands.count; i++)
        if (!mx_read_command(&task->reader, &task->commands.items[i]))
            return false;
    return true;
}

static bool read_json(mx_task *task)
{
    return mx_parse_json(&task->arena, task->source, task->length, &task->commands, &task->fault) &&
           read_commands(task);
}

static bool read_text(mx_task *task)
{
    return mx_parse_text(&task->arena, task->source, task->length, &task->commands, &task->fault) &&
           read_commands(task);
}

static bool is_json(const char *source, size_t length G_GNUC_UNUSED)
{
    char first = source[strspn(source, " \t\r\n")];
    return first == '[' || first == '{';
}

static const char moxi_need[] = "query: it needs a check-system command with a :query";
static const char vmt_need[] =
    "property: it needs an :invar-property, a :live-property or an :ltl-property";

const mx_format mx_formats[] = {
    {"json", "MoXI JSON, as in the published schema", is_json, read_json, moxi_need, true},
    {"btor2", "Btor2, the word-level format of hardware", mx_is_btor2, mx_read_btor2, NULL, false},
    {"aiger", "AIGER 1.9, ASCII or binary", mx_is_aiger, mx_read_aiger, NULL, false},
    {"vmt", "VMT-LIB", mx_is_vmt, mx_read_vmt, vmt_need, false},
    {"moxi", "MoXI text", NULL, read_text, moxi_need, true},
    {0},
};

const mx_format *mx_format_named(const char *name)
{
    for (const mx_format *format = mx_formats; format->name; format++)
        if (!strcmp(format->name, name))
            return format;
    return NULL;
}

static const mx_format *format_of(const char *source, size_t length)
{
    const mx_format *format = mx_formats;
    while (format->recognises && !format->recognises(source, length))
        format++;
    return format;
}

size_t mx_byte_order_mark(const char *source)
{
    return g_str_has_prefix(source, "\uFEFF") ? 3 : 0;
}

bool mx_task_read(mx_task *task, const char *source, size_t length, const mx_format *format)
{
    size_t mark = mx_byte_order_mark(source);
    *task = (mx_task){.source = source + mark, .length = length - mark, .script = mx_script_new()};
    task->format = format ? format : format_of(task->source, task->length);
    mx_reader_init(&task->reader, task->script, &task->fault);
    return task->format->read(task);
}

void mx_task_clear(mx_task *task)
{
    if (!task->script)
        return;
    mx_reader_clear(&task->reader);
    mx_design_free(task->design);
    mx_script_free(task->script);
    mx_arena_clear(&task->arena);
    task->script = NULL;
}

void mx_place_move(mx_place *place, const char *source, uint32_t offset)
{
    if (place->line == 0 || offset < place->offset)
        *place = (mx_place){0, 1, 1};
    for (; place->offset < offset; place->offset++) {
        const char *at = source + place->offset;
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            place->line++;
            place->column = 1;
        } else if ((*at & 0xC0) != 0x80) {
            place->column++;
        }
    }
}
