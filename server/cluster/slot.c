/* The engine has a thread of its own, which also holds it to its limits and so must never wait for
 * the broker. It writes lines into a backlog, and the slot's thread sends them. */
#include "server/cluster/slot.h"

#include "proto/call.h"
#include "proto/problem.h"
#include "proto/wire.h"
#include "server/cluster/queue.h"
#include "server/log.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#define RETRY_MICROSECONDS 100000
/* Behind a longer backlog, progress is dropped. */
#define BACKLOG_BYTES_FOR_PROGRESS 65536

struct mx_slot {
    mx_slot_setup with;
    GThread *thread;
    int cancel;
    gint is_closed;

    GMutex lock;
    GCond written;
    char *lease;
    GString *backlog; /* or NULL */
    bool has_ended;   /* and the backlog has the last line */
};

typedef struct {
    mx_slot *slot;
    const char *job;
    GString *order;
    int task;
    json_t *problem;
} errand;

/* The daemon's answer; or NULL if the lease is over, or the slot closed while the daemon is away.
 */
static mx_message *ask(mx_slot *slot, const char *kind, size_t offset, const char *bytes,
                       size_t length)
{
    g_autoptr(GString) request = mx_message_write(
        json_pack("{s:s, s:s, s:s, s:i, s:I}", "kind", kind, "lease", slot->lease, "worker",
                  slot->with.worker, "slot", slot->with.number, "offset", (json_int_t)offset),
        bytes, length);
    for (;; g_usleep(RETRY_MICROSECONDS)) {
        g_autoptr(mx_message) answer = mx_link_ask(slot->with.link, request);
        if (answer && !json_object_get(answer->head, "wait"))
            return json_object_get(answer->head, "stop") ? NULL : g_steal_pointer(&answer);
        if (g_atomic_int_get(&slot->is_closed))
            return NULL;
    }
}

static void keep_chunk(errand *work, const mx_message *chunk)
{
    size_t order_bytes = (size_t)mx_wire_integer(chunk->head, "order_bytes");
    size_t at = MIN(chunk->length, order_bytes - work->order->len);
    g_string_append_len(work->order, chunk->bytes, (gssize)at);
    for (ssize_t count = 0; at < chunk->length && !work->problem; at += (size_t)count) {
        count = write(work->task, chunk->bytes + at, chunk->length - at);
        if (count < 0)
            work->problem = mx_problem_of_errno(errno, "hold the task");
    }
}

/* False if the job is not this slot's to run. */
static bool fetch(errand *work, const mx_message *offer)
{
    mx_slot *slot = work->slot;
    for (size_t offset = 0, size = 1; offset < size;) {
        bool is_closed = g_atomic_int_get(&slot->is_closed);
        g_autoptr(mx_message) chunk = is_closed ? NULL : ask(slot, "take", offset, "", 0);
        if (offset == 0 && !chunk && g_atomic_int_get(&slot->is_closed))
            natsMsg_Nak(offer->source, NULL);
        else if (offset == 0)
            natsMsg_Ack(offer->source, NULL);
        if (!chunk || chunk->length == 0)
            return false;
        keep_chunk(work, chunk);
        offset += chunk->length;
        size = (size_t)(mx_wire_integer(chunk->head, "order_bytes") +
                        mx_wire_integer(chunk->head, "task_bytes"));
    }
    return true;
}

static void write_line(const char *kind, G_GNUC_UNUSED const json_t *outside, const char *text,
                       void *context)
{
    mx_slot *slot = context;
    g_mutex_lock(&slot->lock);
    if (!slot->backlog)
        slot->backlog = g_string_new(NULL);
    if (slot->backlog->len < BACKLOG_BYTES_FOR_PROGRESS || !g_str_equal(kind, "progress")) {
        g_string_append_c(g_string_append(slot->backlog, kind), ' ');
        g_string_append_c(g_string_append(slot->backlog, text), '\n');
    }
    slot->has_ended = g_str_equal(kind, "end");
    g_cond_signal(&slot->written);
    g_mutex_unlock(&slot->lock);
}

static void *check(void *context)
{
    errand *work = context;
    mx_slot *slot = work->slot;
    json_auto_t *order = json_loadb(work->order->str, work->order->len, 0, NULL);
    mx_options options;
    mx_options_init(&options);
    g_autofree char *complaint = NULL;
    if (!work->problem &&
        !mx_options_from_json(&options, json_object_get(order, "options"), &complaint))
        work->problem = mx_problem_new(500, "%s", complaint);
    mx_usage usage = {0};
    const char *status = mx_call_status_name(
        work->problem ? MX_CALL_FAILED
                      : mx_call_check(&(mx_call_job){.options = &options,
                                                     .input = work->task,
                                                     .cancel = slot->cancel,
                                                     .queries = json_object_get(order, "queries"),
                                                     .text_listener = write_line,
                                                     .context = slot,
                                                     .usage = &usage},
                                      &work->problem));
    mx_options_clear(&options);

    json_auto_t *end =
        json_pack("{s:s, s:O?, s:f, s:I}", "status", status, "problem", work->problem,
                  "cpu_seconds", usage.cpu_seconds, "peak_bytes", (json_int_t)usage.peak_bytes);
    g_autofree char *text = mx_wire_dump(end);
    write_line("end", NULL, text, slot);
    mx_log("run", json_pack("{s:s, s:s, s:b}", "job", work->job, "status", status, "express",
                            slot->with.is_express));
    return NULL;
}

/* Waits for lines, and takes them. */
static GString *take_backlog(mx_slot *slot, bool *is_last)
{
    g_mutex_lock(&slot->lock);
    while (!slot->backlog)
        g_cond_wait(&slot->written, &slot->lock);
    GString *lines = g_steal_pointer(&slot->backlog);
    *is_last = slot->has_ended;
    g_mutex_unlock(&slot->lock);
    return lines;
}

/* Returns once the engine has gone. */
static void report(mx_slot *slot)
{
    size_t offset = 0;
    for (bool is_wanted = true, is_last = false; !is_last;) {
        g_autoptr(GString) lines = take_backlog(slot, &is_last);
        for (size_t at = 0; at < lines->len && is_wanted;) {
            size_t most = mx_link_chunk_bytes(slot->with.link), length = MIN(most, lines->len - at);
            g_autoptr(mx_message) answer = ask(slot, "report", offset, lines->str + at, length);
            is_wanted = answer != NULL;
            at += length;
            offset += length;
        }
        if (!is_wanted)
            eventfd_write(slot->cancel, 1);
    }
}

static void set_lease(mx_slot *slot, const char *lease)
{
    g_mutex_lock(&slot->lock);
    g_free(slot->lease);
    slot->lease = g_strdup(lease);
    /* A stop of one lease must not reach the next. */
    eventfd_t stops = 0;
    if (!lease)
        eventfd_read(slot->cancel, &stops);
    g_mutex_unlock(&slot->lock);
}

static void carry_out(mx_slot *slot, const mx_message *offer)
{
    g_autoptr(GString) order = g_string_new(NULL);
    errand work = {slot, mx_wire_text(offer->head, "job"), order,
                   .task = memfd_create("task", MFD_CLOEXEC)};
    if (work.task < 0)
        work.problem = mx_problem_of_errno(errno, "hold the task");
    set_lease(slot, mx_wire_text(offer->head, "lease"));
    if (fetch(&work, offer)) {
        GThread *engine = g_thread_new("engine", check, &work);
        report(slot);
        g_thread_join(engine);
    }
    set_lease(slot, NULL);
    json_decref(work.problem);
    if (work.task >= 0)
        close(work.task);
}

static void *serve(void *context)
{
    mx_slot *slot = context;
    mx_queue *queue = mx_queue_new(slot->with.link, slot->with.cluster);
    while (!g_atomic_int_get(&slot->is_closed)) {
        g_autoptr(mx_message) offer = mx_queue_pull(queue, slot->with.is_express);
        if (offer)
            carry_out(slot, offer);
    }
    mx_queue_free(queue);
    return NULL;
}

mx_slot *mx_slot_new(const mx_slot_setup *setup)
{
    int cancel = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (cancel < 0)
        return NULL;
    mx_slot *slot = g_new(mx_slot, 1);
    *slot = (mx_slot){.with = *setup, .cancel = cancel};
    g_mutex_init(&slot->lock);
    g_cond_init(&slot->written);
    return slot;
}

void mx_slot_free(mx_slot *slot)
{
    if (!slot)
        return;
    close(slot->cancel);
    g_mutex_clear(&slot->lock);
    g_cond_clear(&slot->written);
    g_free(slot);
}

void mx_slot_start(mx_slot *slot)
{
    slot->thread = g_thread_new("slot", serve, slot);
}

void mx_slot_close(mx_slot *slot)
{
    g_atomic_int_set(&slot->is_closed, true);
    eventfd_write(slot->cancel, 1);
}

void mx_slot_join(mx_slot *slot)
{
    if (slot->thread)
        g_thread_join(g_steal_pointer(&slot->thread));
}

void mx_slot_name_lease(mx_slot *slot, json_t *leases)
{
    g_mutex_lock(&slot->lock);
    if (slot->lease)
        json_array_append_new(leases, json_string(slot->lease));
    g_mutex_unlock(&slot->lock);
}

void mx_slot_stop_lease(mx_slot *slot, const char *lease)
{
    g_mutex_lock(&slot->lock);
    if (slot->lease && g_strcmp0(slot->lease, lease) == 0)
        eventfd_write(slot->cancel, 1);
    g_mutex_unlock(&slot->lock);
}
