#include "server/http/http.h"

#include "proto/problem.h"
#include "proto/wire.h"

#include <errno.h>
#include <microhttpd.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <unistd.h>

/* Room to accept newcomers while the connections that were cut for them are closing. */
#define SPARE_CONNECTIONS 64
/* For all replies that wait for their clients. A single one may be larger. */
#define MOST_REPLY_BYTES (128U << 20)
/* One event can wake thousands of streams, and other requests get a turn after each few. */
#define STREAMS_PER_RUN 16
#define PULSE_MILLISECONDS 1000
#define STREAM_BLOCK_BYTES 8192
/* Many clients read no reply until they have sent their body, so a refused body is read and
 * dropped, up to this size. */
#define MOST_DISCARDED_BYTES (1U << 30)

struct mx_http {
    struct MHD_Daemon *daemon;
    const mx_http_handler *handler;
    void *owner;
    uv_poll_t activity;
    mx_peers *peers;
    unsigned idle_seconds;
    uv_timer_t timeout, pulse;
    uv_idle_t again;
    /* libmicrohttpd does not watch the socket of a sleeping exchange, so this epoll set does. */
    int hangups;
    uv_poll_t hangup_activity;
    GQueue sleeping, waking; /* oldest first */
    int open_handles;
    bool stopping;
};

struct mx_exchange {
    mx_http *http;
    struct MHD_Connection *connection;
    mx_peer *peer;
    void *context;
    GPtrArray *headers; /* names and values, alternating */
    struct MHD_Response *reply;
    unsigned status;
    mx_http_source *source;
    void *source_context;
    const char *filler;
    size_t discarded;
    bool announced, client_left, needs_filler;
    GQueue *bed; /* sleeping or waking; NULL while awake */
    gint64 asleep_since;
    GList link;
};

static void run_daemon(mx_http *http);
static void resume(mx_exchange *exchange);

static void on_idle(uv_idle_t *handle)
{
    run_daemon(handle->data);
}

static void on_timeout(uv_timer_t *handle)
{
    run_daemon(handle->data);
}

static void on_activity(uv_poll_t *handle, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    run_daemon(handle->data);
}

static void run_daemon(mx_http *http)
{
    for (int i = 0; i < STREAMS_PER_RUN && http->waking.length > 0; i++)
        resume(g_queue_peek_head(&http->waking));
    if (http->waking.length == 0)
        uv_idle_stop(&http->again);
    uv_timer_stop(&http->timeout);
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    if (MHD_get_timeout(http->daemon, &milliseconds) != MHD_YES)
        return;
    /* A timer of 0 that restarts itself would keep libuv from polling. */
    if (milliseconds == 0)
        uv_idle_start(&http->again, on_idle);
    else
        uv_timer_start(&http->timeout, on_timeout, milliseconds, 0);
}

static int socket_of(const mx_exchange *exchange)
{
    return MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

static void move_to(mx_exchange *exchange, GQueue *bed)
{
    if (exchange->bed)
        g_queue_unlink(exchange->bed, &exchange->link);
    exchange->bed = bed;
    if (bed)
        g_queue_push_tail_link(bed, &exchange->link);
}

static void fall_asleep(mx_exchange *exchange)
{
    MHD_suspend_connection(exchange->connection);
    exchange->asleep_since = g_get_monotonic_time();
    move_to(exchange, &exchange->http->sleeping);
    epoll_ctl(exchange->http->hangups, EPOLL_CTL_ADD, socket_of(exchange),
              &(struct epoll_event){.events = EPOLLRDHUP, .data.ptr = exchange});
}

static void resume(mx_exchange *exchange)
{
    if (!exchange->bed)
        return;
    move_to(exchange, NULL);
    epoll_ctl(exchange->http->hangups, EPOLL_CTL_DEL, socket_of(exchange), NULL);
    MHD_resume_connection(exchange->connection);
    /* Resuming does not make the daemon's descriptor readable. */
    uv_idle_start(&exchange->http->again, on_idle);
}

void mx_exchange_wake(mx_exchange *exchange)
{
    if (exchange->bed != &exchange->http->sleeping)
        return;
    move_to(exchange, &exchange->http->waking);
    uv_idle_start(&exchange->http->again, on_idle);
}

/* Proxies close a stream that is silent for long. */
static void on_pulse(uv_timer_t *handle)
{
    mx_http *http = handle->data;
    gint64 long_ago = g_get_monotonic_time() - (gint64)http->idle_seconds * G_USEC_PER_SEC / 3;
    for (GList *link = http->sleeping.head, *next = NULL; link; link = next) {
        next = link->next;
        mx_exchange *exchange = link->data;
        if (exchange->asleep_since > long_ago)
            break;
        exchange->needs_filler = exchange->filler != NULL;
        if (exchange->needs_filler)
            mx_exchange_wake(exchange);
    }
}

static void on_hangup(uv_poll_t *handle, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    mx_http *http = handle->data;
    for (struct epoll_event event; epoll_wait(http->hangups, &event, 1, 0) == 1;) {
        mx_exchange *exchange = event.data.ptr;
        exchange->client_left = true;
        resume(exchange);
    }
}

const char *mx_exchange_header(const mx_exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

mx_peer *mx_exchange_peer(const mx_exchange *exchange)
{
    return exchange->peer;
}

unsigned mx_exchange_status(const mx_exchange *exchange)
{
    return exchange->status;
}

typedef struct {
    bool (*visit)(const char *name, const char *value, void *context);
    void *context;
} parameter_visitor;

static char *without_nul(const char *bytes, size_t length)
{
    char *text = g_malloc0(length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(bytes[i] ? bytes[i] : '\xff');
    return text;
}

static enum MHD_Result visit_parameter(void *context, G_GNUC_UNUSED enum MHD_ValueKind kind,
                                       const char *name, size_t name_length, const char *value,
                                       size_t value_length)
{
    if (name_length == 0 && !value)
        return MHD_YES;
    parameter_visitor *visitor = context;
    g_autofree char *whole_name = without_nul(name, name_length);
    g_autofree char *whole_value = without_nul(value, value_length);
    return visitor->visit(whole_name, whole_value, visitor->context) ? MHD_YES : MHD_NO;
}

void mx_exchange_each_parameter(const mx_exchange *exchange,
                                bool (*visit)(const char *name, const char *value, void *context),
                                void *context)
{
    MHD_get_connection_values_n(exchange->connection, MHD_GET_ARGUMENT_KIND, visit_parameter,
                                &(parameter_visitor){visit, context});
}

void mx_exchange_add_header(mx_exchange *exchange, const char *name, const char *value)
{
    g_ptr_array_add(exchange->headers, g_strdup(name));
    g_ptr_array_add(exchange->headers, g_strdup(value));
}

static void set_reply(mx_exchange *exchange, unsigned status, const char *type,
                      struct MHD_Response *reply)
{
    if (exchange->reply) {
        MHD_destroy_response(reply);
        return;
    }
    if (type)
        MHD_add_response_header(reply, "Content-Type", type);
    /* Replies quote their users' text, which a browser must never take for a page. */
    MHD_add_response_header(reply, "X-Content-Type-Options", "nosniff");
    for (guint i = 0; i < exchange->headers->len; i += 2)
        MHD_add_response_header(reply, exchange->headers->pdata[i],
                                exchange->headers->pdata[i + 1]);
    if (!MHD_get_response_header(reply, "Cache-Control"))
        MHD_add_response_header(reply, "Cache-Control", "no-store");
    exchange->reply = reply;
    exchange->status = status;
    resume(exchange);
}

void mx_exchange_reply(mx_exchange *exchange, unsigned status, const char *type, GString *body)
{
    size_t length = body->len;
    if (!exchange->reply)
        mx_peer_hold(exchange->peer, length);
    set_reply(exchange, status, type,
              MHD_create_response_from_buffer_with_free_callback(length, g_string_free(body, FALSE),
                                                                 g_free));
}

void mx_exchange_reply_file(mx_exchange *exchange, unsigned status, const char *type, int file)
{
    struct stat facts;
    if (fstat(file, &facts) == 0) {
        set_reply(exchange, status, type,
                  MHD_create_response_from_fd64((uint64_t)facts.st_size, file));
    } else {
        mx_exchange_refuse(exchange, mx_problem_of_errno(errno, "read the file"));
        close(file);
    }
}

void mx_exchange_refuse(mx_exchange *exchange, json_t *problem)
{
    g_autofree char *text = mx_wire_dump(problem);
    mx_exchange_reply(exchange, (unsigned)mx_wire_integer(problem, "status"),
                      "application/problem+json", g_string_append(g_string_new(text), "\n"));
    json_decref(problem);
}

/* When a stream's end closes its connection, libmicrohttpd 0.9.75 keeps the socket until it next
 * looks at it for a timeout. Connections with a timeout of their own are looked at in every run. */
static void release_promptly(mx_exchange *exchange)
{
    MHD_set_connection_option(exchange->connection, MHD_CONNECTION_OPTION_TIMEOUT,
                              exchange->http->idle_seconds + 1);
    uv_idle_start(&exchange->http->again, on_idle);
}

static ssize_t read_stream(void *context, G_GNUC_UNUSED uint64_t position, char *buffer,
                           size_t room)
{
    mx_exchange *exchange = context;
    ssize_t length = exchange->client_left || exchange->http->stopping
                         ? MX_SOURCE_BROKEN
                         : exchange->source(exchange->source_context, buffer, room);
    if (length == 0 && exchange->needs_filler && room > strlen(exchange->filler))
        length = (ssize_t)g_strlcpy(buffer, exchange->filler, room);
    exchange->needs_filler = false;
    if (length == 0)
        fall_asleep(exchange);
    if (length >= 0)
        return length;
    release_promptly(exchange);
    return length == MX_SOURCE_END ? MHD_CONTENT_READER_END_OF_STREAM
                                   : MHD_CONTENT_READER_END_WITH_ERROR;
}

void mx_exchange_reply_stream(mx_exchange *exchange, unsigned status, const char *type,
                              const char *filler, mx_http_source *source, void *context)
{
    exchange->filler = filler;
    exchange->source = source;
    exchange->source_context = context;
    set_reply(exchange, status, type,
              MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, read_stream,
                                                exchange, NULL));
}

static enum MHD_Result send_reply(mx_exchange *exchange)
{
    return MHD_queue_response(exchange->connection, exchange->status, exchange->reply);
}

static enum MHD_Result take_headers(mx_exchange *exchange, const char *method, const char *path)
{
    exchange->context =
        exchange->http->handler->open(exchange, method, path, exchange->http->owner);
    const char *length = mx_exchange_header(exchange, "Content-Length");
    bool skip_body = mx_exchange_header(exchange, "Expect") ||
                     (length && g_ascii_strtoull(length, NULL, 10) > MOST_DISCARDED_BYTES);
    return exchange->reply && skip_body ? send_reply(exchange) : MHD_YES;
}

static enum MHD_Result take_body(mx_exchange *exchange, const char *bytes, size_t *length)
{
    if (exchange->reply)
        exchange->discarded += *length;
    else
        exchange->http->handler->body(exchange->context, bytes, *length);
    *length = 0;
    return exchange->discarded <= MOST_DISCARDED_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result answer(mx_exchange *exchange)
{
    if (exchange->client_left)
        return MHD_NO;
    if (exchange->http->stopping)
        mx_exchange_refuse(exchange, mx_problem_new(503, "the daemon is stopping"));
    if (!exchange->reply && !exchange->announced) {
        exchange->announced = true;
        exchange->http->handler->ready(exchange->context);
    }
    if (exchange->reply)
        return send_reply(exchange);
    fall_asleep(exchange);
    return MHD_YES;
}

static enum MHD_Result on_request(void *http, struct MHD_Connection *connection, const char *path,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  const char *bytes, size_t *length, void **state)
{
    if (*state)
        return *length > 0 ? take_body(*state, bytes, length) : answer(*state);
    mx_exchange *exchange = g_new0(mx_exchange, 1);
    exchange->http = http;
    exchange->connection = connection;
    exchange->headers = g_ptr_array_new_with_free_func(g_free);
    exchange->link.data = exchange;
    exchange->peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    mx_peer_begin(exchange->peer);
    *state = exchange;
    return take_headers(exchange, method, path);
}

static void on_completed(G_GNUC_UNUSED void *http, G_GNUC_UNUSED struct MHD_Connection *connection,
                         void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode cause)
{
    mx_exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    exchange->http->handler->close(exchange->context);
    mx_peer_end(exchange->peer);
    g_clear_pointer(&exchange->reply, MHD_destroy_response);
    g_ptr_array_unref(exchange->headers);
    g_free(exchange);
}

static void on_connection(void *http, struct MHD_Connection *connection, void **peer,
                          enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        g_clear_pointer(peer, mx_peer_remove);
        return;
    }
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *peer = mx_peers_add(
        ((mx_http *)http)->peers, socket,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

static struct MHD_Daemon *start_daemon(mx_http *http, const mx_http_setup *setup)
{
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)setup->certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)setup->key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL}};
    if (!setup->certificate)
        tls[0].option = MHD_OPTION_END;
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (setup->certificate ? MHD_USE_TLS : 0), 0, NULL,
        NULL, on_request, http, MHD_OPTION_LISTEN_SOCKET, setup->listener,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http, MHD_OPTION_NOTIFY_CONNECTION,
        on_connection, http, MHD_OPTION_CONNECTION_LIMIT,
        setup->most_connections + SPARE_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        setup->idle_seconds, MHD_OPTION_ARRAY, tls, MHD_OPTION_END);
}

mx_http *mx_http_start(uv_loop_t *loop, const mx_http_setup *setup)
{
    mx_http *http = g_new0(mx_http, 1);
    http->handler = setup->handler;
    http->owner = setup->owner;
    http->idle_seconds = setup->idle_seconds;
    http->hangups = epoll_create1(EPOLL_CLOEXEC);
    if (http->hangups >= 0)
        http->daemon = start_daemon(http, setup);
    if (!http->daemon) {
        close(http->hangups);
        g_free(http);
        return NULL;
    }
    http->peers = mx_peers_new(setup->most_connections, MOST_REPLY_BYTES);

    uv_poll_init(loop, &http->activity,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_init(loop, &http->hangup_activity, http->hangups);
    uv_timer_init(loop, &http->timeout);
    uv_idle_init(loop, &http->again);
    http->activity.data = http->hangup_activity.data = http->timeout.data = http->again.data = http;
    uv_timer_init(loop, &http->pulse);
    http->pulse.data = http;
    uv_timer_start(&http->pulse, on_pulse, PULSE_MILLISECONDS, PULSE_MILLISECONDS);
    uv_poll_start(&http->activity, UV_READABLE, on_activity);
    uv_poll_start(&http->hangup_activity, UV_READABLE, on_hangup);
    return http;
}

unsigned mx_http_connections(const mx_http *http)
{
    return mx_peers_count(http->peers);
}

static void on_handle_closed(uv_handle_t *handle)
{
    mx_http *http = handle->data;
    if (--http->open_handles == 0)
        g_free(http);
}

void mx_http_stop(mx_http *http)
{
    /* MHD_stop_daemon aborts if a connection is suspended. */
    http->stopping = true;
    while (http->sleeping.length > 0)
        resume(g_queue_peek_head(&http->sleeping));
    while (http->waking.length > 0)
        resume(g_queue_peek_head(&http->waking));
    /* One run queues their replies, and another sends them. */
    MHD_run(http->daemon);
    MHD_run(http->daemon);

    void *handles[] = {&http->activity, &http->hangup_activity, &http->timeout, &http->pulse,
                       &http->again};
    http->open_handles = G_N_ELEMENTS(handles);
    for (size_t i = 0; i < G_N_ELEMENTS(handles); i++)
        uv_close(handles[i], on_handle_closed);
    MHD_stop_daemon(http->daemon);
    mx_peers_free(http->peers);
    close(http->hangups);
}
