/* libmicrohttpd on a libuv loop. A request may be answered at any later time: its connection
 * sleeps until then. Knows nothing of routes or jobs. For the loop thread. */
#ifndef MX_SERVER_HTTP_HTTP_H
#define MX_SERVER_HTTP_HTTP_H

#include "server/http/peers.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <uv.h>

typedef struct mx_http mx_http;
typedef struct mx_exchange mx_exchange;

/* Once an exchange has a reply, only `close` is still called. */
typedef struct {
    /* The headers are in. Returns the context for the other three. */
    void *(*open)(mx_exchange *exchange, const char *method, const char *path, void *owner);
    void (*body)(void *context, const char *bytes, size_t length);
    /* The whole body is in. */
    void (*ready)(void *context);
    /* The reply was sent, or the client has gone. The exchange is freed after this. */
    void (*close)(void *context);
} mx_http_handler;

typedef struct {
    int listener;
    const char *certificate, *key; /* as PEM, for TLS; or NULL */
    unsigned most_connections, idle_seconds;
    const mx_http_handler *handler;
    void *owner;
} mx_http_setup;

/* Takes the listener. Returns NULL on failure. */
mx_http *mx_http_start(uv_loop_t *loop, const mx_http_setup *setup);
unsigned mx_http_connections(const mx_http *http);

/* Gives waiting requests a 503, cuts streams, and closes every exchange. The memory is released
 * when the loop next runs. */
void mx_http_stop(mx_http *http);

mx_peer *mx_exchange_peer(const mx_exchange *exchange);
/* Of its reply, or 0 while it has none. */
unsigned mx_exchange_status(const mx_exchange *exchange);

/* NULL if absent. The exchange owns it. */
const char *mx_exchange_header(const mx_exchange *exchange, const char *name);

/* Visits the decoded query parameters while `visit` returns true. A NUL in one comes as a byte
 * that is not UTF-8, so that it is refused rather than cut short. */
void mx_exchange_each_parameter(const mx_exchange *exchange,
                                bool (*visit)(const char *name, const char *value, void *context),
                                void *context);

/* Adds a header to the reply that is to come. */
void mx_exchange_add_header(mx_exchange *exchange, const char *name, const char *value);

/* The first reply counts. Each takes its last argument. `type` is NULL for no content. */
void mx_exchange_reply(mx_exchange *exchange, unsigned status, const char *type, GString *body);
void mx_exchange_reply_file(mx_exchange *exchange, unsigned status, const char *type, int file);
void mx_exchange_refuse(mx_exchange *exchange, json_t *problem);

enum { MX_SOURCE_END = -1, MX_SOURCE_BROKEN = -2 };

/* Fills `buffer` and returns the length, or one of the above, or 0 to sleep until woken. */
typedef ssize_t mx_http_source(void *context, char *buffer, size_t room);

/* `source` is not called after `close`. `filler`, unless NULL, is sent when it has slept long. */
void mx_exchange_reply_stream(mx_exchange *exchange, unsigned status, const char *type,
                              const char *filler, mx_http_source *source, void *context);
void mx_exchange_wake(mx_exchange *exchange);

#endif
