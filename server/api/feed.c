/* A feed is a cursor into the store. It reads a batch only when the client has taken the last one,
 * so a slow client costs one batch of memory. A stream that is up to date shares the batch that the
 * job's own write brought back, so a thousand streams cost the store no more than one. */
#include "server/api/feed.h"

#include "proto/problem.h"

#include <errno.h>
#include <unistd.h>

/* A comment, which readers of Server-Sent Events skip. */
#define FILLER ":\n"

typedef struct {
    mx_request *request;
    mx_view *view;
    unsigned status;
    mx_watcher watcher;
    mx_batch *batch, *farewell;
    size_t sent;
    int results; /* the job's file, while the batch needs it */
    bool stale;  /* the store may have more */
    bool is_complete, is_broken;
    /* While `reading`, these belong to the store thread. */
    bool reading;
    mx_cursor cursor;
    mx_batch *arrival, *arriving_farewell;
} feed;

static void drop_batch(feed *self)
{
    g_clear_pointer(&self->batch, mx_batch_unref);
    if (self->results >= 0)
        close(self->results);
    self->results = -1;
}

static void feed_free(feed *self)
{
    drop_batch(self);
    mx_batch_unref(self->farewell);
    mx_request_unref(self->request);
    g_free(self);
}

/* False if the job has been deleted, or its file cannot be read. */
static bool adopt(feed *self, mx_batch *batch)
{
    const mx_request *request = self->request;
    if (batch->state == MX_RECORD_MISSING)
        return false;
    if (batch->length > 0) {
        self->results = mx_folder_open_results(request->services->folder, request->id);
        if (self->results < 0)
            return false;
    }
    self->batch = mx_batch_ref(batch);
    self->sent = 0;
    self->stale |= batch->more;
    self->is_complete =
        !batch->more && (self->view == mx_view_job || batch->state == MX_RECORD_FINISHED);
    mx_peer_hold(mx_exchange_peer(request->exchange), batch->text->len);
    return true;
}

static void read_batch(mx_db *db, void *context)
{
    feed *self = context;
    self->arrival = self->view(db, self->request->id, &self->cursor);
    if (self->view == mx_view_events && self->arrival->state == MX_RECORD_FINISHED &&
        self->arrival->more)
        self->arriving_farewell = mx_view_farewell(db, self->request->id);
}

static void keep_farewell(feed *self, mx_batch *farewell)
{
    if (farewell && !self->farewell)
        self->farewell = mx_batch_ref(farewell);
}

static void batch_arrived(json_t *problem, void *context);

static void request_batch(feed *self)
{
    static const mx_store_action action = {.work = read_batch, .done = batch_arrived};
    self->stale = false;
    self->reading = true;
    mx_store_post(self->request->services->store, &action, self);
}

static ssize_t supply(void *context, char *buffer, size_t room)
{
    feed *self = context;
    if (self->batch && self->sent < mx_batch_size(self->batch)) {
        ssize_t count = mx_batch_copy(self->batch, self->results, self->sent, buffer, room);
        self->sent += (size_t)count;
        return count < 0 ? MX_SOURCE_BROKEN : count;
    }
    drop_batch(self);
    mx_peer_hold(mx_exchange_peer(self->request->exchange), 0);
    if (self->reading)
        return 0;
    if (self->is_complete)
        return MX_SOURCE_END;
    if (self->is_broken || (!self->stale && !self->watcher.job))
        return MX_SOURCE_BROKEN;
    if (self->stale)
        request_batch(self);
    return 0;
}

static void start_reply(feed *self)
{
    mx_exchange *exchange = self->request->exchange;
    const GString *text = self->batch->text;
    if (self->view == mx_view_events) {
        /* Tells nginx to pass each event on at once. */
        mx_exchange_add_header(exchange, "X-Accel-Buffering", "no");
        mx_exchange_reply_stream(exchange, self->status, MX_EVENT_STREAM_TYPE, FILLER, supply,
                                 self);
    } else if (self->is_complete) {
        mx_exchange_reply(exchange, self->status, "application/json",
                          g_string_new_len(text->str, (gssize)text->len));
        drop_batch(self);
    } else {
        mx_exchange_reply_stream(exchange, self->status, "application/json", NULL, supply, self);
    }
}

static void batch_arrived(json_t *problem, void *context)
{
    feed *self = context;
    mx_request *request = self->request;
    g_autoptr(mx_batch) batch = g_steal_pointer(&self->arrival);
    g_autoptr(mx_batch) farewell = g_steal_pointer(&self->arriving_farewell);
    keep_farewell(self, problem ? NULL : farewell);
    self->reading = false;
    if (!request->exchange) {
        feed_free(self);
        return;
    }
    bool is_adopted = !problem && adopt(self, batch);
    bool is_deleted = !problem && batch->state == MX_RECORD_MISSING;
    bool lacks_file = !problem && !is_adopted && !is_deleted && errno == ENOENT;
    /* The stream of a job that was deleted under it still ends with `done`. */
    if ((is_deleted || lacks_file) && self->farewell) {
        is_adopted = adopt(self, self->farewell);
        self->is_complete = true;
    }
    self->is_broken = !is_adopted;
    if (mx_exchange_status(request->exchange) != 0)
        mx_exchange_wake(request->exchange);
    else if (!self->is_broken)
        start_reply(self);
    else if (is_deleted)
        mx_request_refuse_missing_job(request);
    else
        mx_request_refuse(request, problem ? json_incref(problem)
                                           : mx_problem_of_errno(errno, "open the stored results"));
}

static void job_changed(const mx_news *news, void *context)
{
    feed *self = context;
    keep_farewell(self, news->farewell);
    bool is_waiting = !self->reading && !self->batch && !self->stale;
    if (is_waiting && news->events && news->events->after == self->cursor.last &&
        adopt(self, news->events))
        self->cursor.last = news->events->last;
    else
        self->stale = true;
    mx_exchange_wake(self->request->exchange);
}

static void close_feed(void *context)
{
    feed *self = context;
    mx_jobs_unwatch(&self->watcher);
    if (!self->reading)
        feed_free(self);
}

static feed *feed_start(mx_request *request, mx_view *view, unsigned status, mx_cursor cursor)
{
    feed *self = g_new(feed, 1);
    *self = (feed){.request = mx_request_ref(request),
                   .view = view,
                   .status = status,
                   .watcher = {.changed = job_changed, .context = self},
                   .results = -1,
                   .cursor = cursor};
    request->on_close = close_feed;
    request->close_context = self;
    request_batch(self);
    return self;
}

void mx_feed_job(mx_request *request, unsigned status)
{
    unsigned position = mx_jobs_position(request->services->jobs, request->id);
    feed_start(request, mx_view_job, status, (mx_cursor){.position = position});
}

void mx_feed_events(mx_request *request, int64_t last)
{
    feed *self = feed_start(request, mx_view_events, 200, (mx_cursor){.last = last});
    mx_jobs_watch(request->services->jobs, request->id, &self->watcher);
}
