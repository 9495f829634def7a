#include "server/cluster/transfer.h"

#include "proto/problem.h"
#include "proto/skim.h"
#include "proto/wire.h"
#include "server/cluster/link.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LONGEST_KIND 16

void mx_transfer_clear(mx_transfer *transfer)
{
    g_free(transfer->order);
    if (transfer->line)
        g_string_free(transfer->line, TRUE);
}

/* Takes `problem`. */
static void fail(mx_transfer *transfer, json_t *problem)
{
    transfer->run->status = MX_CALL_FAILED;
    transfer->run->problem = problem;
    transfer->has_ended = true;
}

static json_t *load_order(mx_transfer *transfer)
{
    mx_options options;
    mx_options_init(&options);
    json_auto_t *queries = NULL;
    json_t *problem = mx_run_load(transfer->run->store, transfer->run->id, &options, &queries);
    if (!problem) {
        json_auto_t *order =
            json_pack("{s:o, s:O?}", "options", mx_options_to_json(&options), "queries", queries);
        transfer->order = mx_wire_dump(order);
    }
    mx_options_clear(&options);
    return problem;
}

/* NULL with errno set if the task cannot be read. */
static GString *read_chunk(const char *order, int task, size_t offset, size_t most)
{
    struct stat facts;
    if (fstat(task, &facts) != 0)
        return NULL;
    size_t order_bytes = strlen(order), skipped = MIN(offset, order_bytes);
    size_t of_order = MIN(most, order_bytes - skipped);
    size_t of_task = MIN(most - of_order, (size_t)facts.st_size);
    g_autoptr(GString) answer =
        mx_message_write(json_pack("{s:I, s:I}", "order_bytes", (json_int_t)order_bytes,
                                   "task_bytes", (json_int_t)facts.st_size),
                         order + skipped, of_order);
    size_t start = answer->len;
    g_string_set_size(answer, start + of_task);
    ssize_t count = pread(task, answer->str + start, of_task, (off_t)(offset - skipped));
    return count < 0 ? NULL : g_string_truncate(g_steal_pointer(&answer), start + (size_t)count);
}

GString *mx_transfer_send(mx_transfer *transfer, int64_t offset, size_t most)
{
    json_t *problem = transfer->order ? NULL : load_order(transfer);
    if (problem) {
        fail(transfer, problem);
        return NULL;
    }
    int task = mx_folder_open_task(transfer->run->folder, transfer->run->id);
    GString *answer = task < 0 ? NULL : read_chunk(transfer->order, task, (size_t)offset, most);
    if (!answer)
        fail(transfer, mx_problem_of_errno(errno, "open the stored task"));
    if (task >= 0)
        close(task);
    return answer;
}

static void take_end(mx_transfer *transfer, const char *text)
{
    json_auto_t *end = json_loads(text, 0, NULL);
    mx_run *run = transfer->run;
    run->usage = (mx_usage){json_number_value(json_object_get(end, "cpu_seconds")),
                            MAX(mx_wire_integer(end, "peak_bytes"), 0)};
    transfer->has_ended = true;
    if (mx_wire_is(end, "status", mx_call_status_name(MX_CALL_DONE)))
        run->status = MX_CALL_DONE;
    else if (!mx_wire_is(end, "status", mx_call_status_name(MX_CALL_CANCELLED)))
        fail(transfer, mx_problem_new(500, "on the worker %s: %s", run->worker,
                                      mx_wire_text(json_object_get(end, "problem"), "detail")));
}

static void take_line(mx_transfer *transfer)
{
    static const char *const kinds[] = {"progress", "warning", "explain", "result", "end", NULL};
    GString *line = transfer->line;
    char *text = strchr(line->str, ' ');
    json_auto_t *outside = NULL;
    if (text) {
        *text++ = '\0';
        outside = mx_skim(text, line->len - (size_t)(text - line->str));
    }
    if (!outside || !g_strv_contains(kinds, line->str))
        fail(transfer, mx_problem_new(500, "the worker %s sent an event that cannot be read",
                                      transfer->run->worker));
    else if (g_str_equal(line->str, "end"))
        take_end(transfer, text);
    else
        mx_run_add_event(line->str, outside, text, transfer->run);
    g_string_free(g_steal_pointer(&transfer->line), TRUE);
}

void mx_transfer_receive(mx_transfer *transfer, int64_t offset, const char *bytes, size_t length)
{
    if (offset != transfer->received)
        return;
    transfer->received += (int64_t)length;
    for (size_t at = 0; at < length && !transfer->has_ended;) {
        const char *newline = memchr(bytes + at, '\n', length - at);
        size_t end = newline ? (size_t)(newline - bytes) : length;
        if (!transfer->line)
            transfer->line = g_string_new(NULL);
        g_string_append_len(transfer->line, bytes + at, (gssize)(end - at));
        at = end + 1;
        if (transfer->line->len > MX_MAX_EVENT_BYTES + LONGEST_KIND)
            fail(transfer, mx_problem_new(500, "the worker %s sent an event that is too large",
                                          transfer->run->worker));
        else if (newline)
            take_line(transfer);
    }
}
