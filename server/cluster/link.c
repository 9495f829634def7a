#include "server/cluster/link.h"

#include "proto/problem.h"
#include "proto/wire.h"
#include "server/cluster/protocol.h"
#include "server/log.h"

#include <string.h>

/* Small enough that a beat is not held up for long behind one. */
#define LARGEST_CHUNK_BYTES (256 << 10)
#define ANSWER_MILLISECONDS 3000
#define RECONNECT_MILLISECONDS 200
/* A silent broker is noticed after three of these: before its workers would count as lost. */
#define PING_MILLISECONDS 1500
#define WRITE_MILLISECONDS 5000
#define CLOSE_MILLISECONDS 10000
#define NAME_PATTERN "^[A-Za-z0-9_-]{1,64}\\z"
/* libnats takes nearly anything, and would quote a bad URL, password and all. */
#define URL_PATTERN                                                                                \
    "^((nats|tls)://|(?!.*://))(\\S+@)?([\\w.-]+|\\[[0-9a-fA-F:.]+\\])(:\\d{1,5})?/?\\z"

struct mx_link {
    const mx_settings *settings;
    mx_link_listener listener;
    natsConnection *connection;
    natsSubscription *subscription;
    gint is_up, is_ended, epoch;
};

mx_message *mx_message_read(natsMsg *source)
{
    const char *data = natsMsg_GetData(source);
    size_t length = (size_t)natsMsg_GetDataLength(source);
    const char *newline = length > 0 ? memchr(data, '\n', length) : NULL;
    size_t head_length = newline ? (size_t)(newline - data) : 0;
    mx_message *message = g_new(mx_message, 1);
    *message = (mx_message){.head = json_loadb(data, head_length, 0, NULL), .source = source};
    if (!newline || !json_is_object(message->head)) {
        mx_message_free(message);
        return NULL;
    }
    message->bytes = newline + 1;
    message->length = length - head_length - 1;
    return message;
}

void mx_message_free(mx_message *message)
{
    if (!message)
        return;
    json_decref(message->head);
    natsMsg_Destroy(message->source);
    g_free(message);
}

GString *mx_message_write(json_t *head, const char *bytes, size_t length)
{
    g_autofree char *line = mx_wire_dump(head);
    json_decref(head);
    return g_string_append_len(g_string_append_c(g_string_new(line), '\n'), bytes, (gssize)length);
}

const char *mx_link_cause(natsStatus status)
{
    const char *text = nats_GetLastError(NULL);
    if (!text || !*text)
        return natsStatus_GetText(status);
    /* It starts with a place in the library's source. */
    return text[0] == '(' && strstr(text, "): ") ? strstr(text, "): ") + strlen("): ") : text;
}

static void set_up(mx_link *link, bool is_up)
{
    g_atomic_int_add(&link->epoch, is_up);
    g_atomic_int_set(&link->is_up, is_up);
    if (link->listener.changed)
        link->listener.changed(link->listener.context);
}

static void on_connected(G_GNUC_UNUSED natsConnection *connection, void *link)
{
    mx_log("broker", json_pack("{s:s}", "status", "connected"));
    set_up(link, true);
}

static void on_disconnected(natsConnection *connection, void *link)
{
    if (!natsConnection_IsClosed(connection))
        mx_log("broker", json_pack("{s:s}", "status", "lost"));
    set_up(link, false);
}

static void on_closed(natsConnection *connection, void *context)
{
    mx_link *link = context;
    g_atomic_int_set(&link->is_ended, connection == g_atomic_pointer_get(&link->connection));
}

static void on_error(G_GNUC_UNUSED natsConnection *connection,
                     G_GNUC_UNUSED natsSubscription *subscription, natsStatus status,
                     G_GNUC_UNUSED void *link)
{
    mx_log("broker", json_pack("{s:s}", "error", natsStatus_GetText(status)));
}

static void on_message(G_GNUC_UNUSED natsConnection *connection,
                       G_GNUC_UNUSED natsSubscription *subscription, natsMsg *source, void *context)
{
    const mx_link *link = context;
    mx_message *message = mx_message_read(source);
    if (message)
        link->listener.heard(message, link->listener.context);
}

static json_t *check_settings(const mx_settings *settings, char **urls)
{
    if (!g_regex_match_simple(NAME_PATTERN, settings->cluster, 0, 0))
        return mx_problem_new(400, "cluster takes up to 64 letters, digits, - and _, not '%.64s'",
                              settings->cluster);
    for (char **url = urls; *url; url++) {
        if (!g_regex_match_simple(URL_PATTERN, g_strstrip(*url), 0, 0))
            return mx_problem_new(400, "nats takes URLs such as nats://USER:PASSWORD@HOST:4222 or "
                                       "tls://HOST:4222, with commas between them");
    }
    if (!settings->nats_cert != !settings->nats_key)
        return mx_problem_new(400, "nats-cert and nats-key go together");
    return NULL;
}

static natsStatus set_security(natsOptions *options, const mx_settings *settings)
{
    natsStatus status = NATS_OK;
    if (strstr(settings->nats, "tls://") || settings->nats_ca || settings->nats_cert)
        status = natsOptions_SetSecure(options, true);
    if (status == NATS_OK && settings->nats_ca)
        status = natsOptions_LoadCATrustedCertificates(options, settings->nats_ca);
    if (status == NATS_OK && settings->nats_cert)
        status =
            natsOptions_LoadCertificatesChain(options, settings->nats_cert, settings->nats_key);
    if (status == NATS_OK && settings->nats_credentials)
        status = natsOptions_SetUserCredentialsFromFiles(options, settings->nats_credentials, NULL);
    return status;
}

static void set_behaviour(natsOptions *options, mx_link *link)
{
    natsOptions_SetName(options, g_get_prgname());
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_MILLISECONDS);
    natsOptions_SetReconnectJitter(options, RECONNECT_MILLISECONDS, RECONNECT_MILLISECONDS);
    natsOptions_SetPingInterval(options, PING_MILLISECONDS);
    natsOptions_SetWriteDeadline(options, WRITE_MILLISECONDS);
    natsOptions_SetFailRequestsOnDisconnect(options, true);
    natsOptions_SetReconnectedCB(options, on_connected, link);
    natsOptions_SetDisconnectedCB(options, on_disconnected, link);
    natsOptions_SetClosedCB(options, on_closed, link);
    natsOptions_SetErrorHandler(options, on_error, link);
}

static natsStatus connect_or_wait(mx_link *link, natsOptions *options)
{
    natsStatus status = natsConnection_Connect(&link->connection, options);
    if (status == NATS_OK)
        on_connected(link->connection, link);
    if (status != NATS_NO_SERVER && status != NATS_TIMEOUT)
        return status;
    mx_log("broker", json_pack("{s:s, s:s}", "status", "lost", "error", mx_link_cause(status)));
    natsOptions_SetRetryOnFailedConnect(options, true, on_connected, link);
    status = natsConnection_Connect(&link->connection, options);
    if (status == NATS_OK)
        on_connected(link->connection, link);
    return status == NATS_NOT_YET_CONNECTED ? NATS_OK : status;
}

json_t *mx_link_open(const mx_settings *settings, const mx_link_listener *listener, mx_link **link)
{
    g_auto(GStrv) urls = g_strsplit(settings->nats, ",", -1);
    json_t *problem = check_settings(settings, urls);
    if (problem)
        return problem;
    *link = g_new(mx_link, 1);
    **link = (mx_link){.settings = settings, .listener = *listener};
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options);
    if (status == NATS_OK)
        status = natsOptions_SetServers(options, (const char **)urls, (int)g_strv_length(urls));
    if (status == NATS_OK)
        status = set_security(options, settings);
    if (status == NATS_OK) {
        set_behaviour(options, *link);
        status = connect_or_wait(*link, options);
    }
    if (status != NATS_OK)
        problem = mx_problem_new(500, "cannot connect to the broker: %s", mx_link_cause(status));
    natsOptions_Destroy(options);
    return problem;
}

json_t *mx_link_listen(mx_link *link, const char *address)
{
    g_autofree char *subject = mx_link_subject(link, address);
    natsStatus status =
        natsConnection_Subscribe(&link->subscription, link->connection, subject, on_message, link);
    return status == NATS_OK
               ? NULL
               : mx_problem_new(500, "cannot listen to the broker: %s", mx_link_cause(status));
}

void mx_link_close(mx_link *link)
{
    if (!link)
        return;
    natsSubscription_Destroy(link->subscription);
    natsConnection_Destroy(link->connection);
    /* Only now have the callbacks ended. */
    nats_CloseAndWait(CLOSE_MILLISECONDS);
    g_free(link);
}

bool mx_link_is_up(mx_link *link)
{
    return g_atomic_int_get(&link->is_up);
}

int mx_link_epoch(mx_link *link)
{
    return g_atomic_int_get(&link->epoch);
}

json_t *mx_link_check(mx_link *link)
{
    if (!g_atomic_int_get(&link->is_ended))
        return NULL;
    const char *cause = "";
    natsConnection_GetLastError(link->connection, &cause);
    return mx_problem_new(500, "the broker has closed the connection for good: %s", cause);
}

char *mx_link_subject(const mx_link *link, const char *address)
{
    return g_strconcat(link->settings->cluster, ".", address, NULL);
}

size_t mx_link_chunk_bytes(mx_link *link)
{
    int64_t half = natsConnection_GetMaxPayload(link->connection) / 2;
    return half > 0 && half < LARGEST_CHUNK_BYTES ? (size_t)half : LARGEST_CHUNK_BYTES;
}

natsConnection *mx_link_connection(mx_link *link)
{
    return link->connection;
}

void mx_link_tell(mx_link *link, const char *subject, const GString *message)
{
    if (mx_link_is_up(link))
        natsConnection_Publish(link->connection, subject, message->str, (int)message->len);
}

mx_message *mx_link_ask(mx_link *link, const GString *message)
{
    g_autofree char *subject = mx_link_subject(link, MX_CLUSTER_DAEMON);
    natsMsg *answer = NULL;
    return mx_link_is_up(link) &&
                   natsConnection_Request(&answer, link->connection, subject, message->str,
                                          (int)message->len, ANSWER_MILLISECONDS) == NATS_OK
               ? mx_message_read(answer)
               : NULL;
}
