/* A stream is a cursor into the stored events. It reads a batch only when the client has taken the
 * last one, so old and live events take one path, and a slow client costs one batch of memory. */
#include "server/api/events.h"

#include "server/store/records.h"

#include <string.h>

typedef struct {
    mx_request *request;
    mx_watcher watcher;
    bool replied;
    bool stale; /* the store may have events that were not read */
    bool broken;
    /* While `reading`, the rest belongs to the store thread. */
    bool reading;
    int64_t last;
    GString *batch;
    size_t sent;
    bool more;
    mx_record_state state;
} stream;

static void stream_free(stream *events)
{
    g_string_free(events->batch, TRUE);
    mx_request_unref(events->request);
    g_free(events);
}

static void read_batch(mx_db *db, void *context)
{
    stream *events = context;
    events->state = mx_records_state(db, events->request->id);
    events->more = mx_records_write_events(db, events->request->id, &events->last, events->batch);
}

static void batch_arrived(json_t *problem, void *context);

static void request_batch(stream *events)
{
    static const mx_store_action action = {.work = read_batch, .done = batch_arrived};
    events->stale = false;
    events->reading = true;
    events->sent = 0;
    /* A new buffer, because the old one may have grown to hold a large result. */
    if (events->batch)
        g_string_free(events->batch, TRUE);
    events->batch = g_string_new(NULL);
    mx_store_post(events->request->services->store, &action, events);
}

static ssize_t supply(void *context, char *buffer, size_t room)
{
    stream *events = context;
    if (events->reading)
        return 0;
    if (events->broken)
        return MX_SOURCE_BROKEN;
    size_t length = MIN(room, events->batch->len - events->sent);
    if (length > 0) {
        memcpy(buffer, events->batch->str + events->sent, length);
        events->sent += length;
        return (ssize_t)length;
    }
    if (events->state == MX_RECORD_FINISHED && !events->more)
        return MX_SOURCE_END;
    if (events->stale || events->more)
        request_batch(events);
    else if (!events->watcher.job)
        return MX_SOURCE_BROKEN; /* deleted, or its end could not be stored */
    return 0;
}

static void batch_arrived(json_t *problem, void *context)
{
    stream *events = context;
    mx_request *request = events->request;
    events->reading = false;
    events->broken = problem != NULL;
    if (!request->exchange)
        stream_free(events);
    else if (events->replied)
        mx_exchange_wake(request->exchange);
    else if (problem)
        mx_request_refuse(request, json_incref(problem));
    else if (events->state == MX_RECORD_MISSING)
        mx_request_refuse_missing_job(request);
    else {
        events->replied = true;
        mx_exchange_reply_stream(request->exchange, 200, MX_EVENT_STREAM_TYPE, NULL, supply,
                                 events);
    }
}

static void job_changed(void *context)
{
    stream *events = context;
    events->stale = true;
    /* At once, so that the last events are read ahead of a deletion that waits for the job. */
    if (!events->reading && events->sent == events->batch->len)
        request_batch(events);
}

static void close_stream(void *context)
{
    stream *events = context;
    mx_jobs_unwatch(&events->watcher);
    if (!events->reading)
        stream_free(events);
}

void mx_events_stream(mx_request *request, int64_t last)
{
    stream *events = g_new0(stream, 1);
    events->request = mx_request_ref(request);
    events->last = last;
    events->watcher = (mx_watcher){.changed = job_changed, .context = events};
    mx_jobs_watch(request->services->jobs, request->id, &events->watcher);
    request->on_close = close_stream;
    request->close_context = events;
    request_batch(events);
}

void mx_events_get(mx_request *request)
{
    int64_t last = 0;
    const char *text = mx_exchange_header(request->exchange, "Last-Event-ID");
    if (mx_request_integer(request, "Last-Event-ID", text, 0, INT64_MAX, &last))
        mx_events_stream(request, last);
}
