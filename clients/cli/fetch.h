/* One HTTP request to a daemon, over libcurl. */
#ifndef MX_CLIENTS_CLI_FETCH_H
#define MX_CLIENTS_CLI_FETCH_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* What the head of a reply said. */
typedef struct {
    long status;        /* 0 if there was none */
    double retry_after; /* seconds; 0 if it did not say */
} mx_fetch_head;

typedef struct {
    const char *server; /* its URL */
    const char *method;
    const char *path;   /* with its query, already escaped */
    const char *header; /* one more, or NULL */
    int body;           /* a file, or -1 */
    int interrupt;      /* a descriptor that becomes readable to give up; or -1 */
    double seconds;     /* for the whole request; 0 for no limit */
    /* Optional. Gets the body of a good reply so far, and may remove what it has used. */
    void (*on_data)(GString *body, void *context);
    /* Optional. Called several times a second while the request is under way. */
    void (*on_tick)(void *context);
    void *context;
    mx_fetch_head *head; /* filled in, unless it is NULL */
} mx_fetch;

typedef enum {
    MX_FETCH_ANSWERED,
    MX_FETCH_REFUSED, /* by the server */
    MX_FETCH_BUSY,    /* refused for now, with a 429 */
    MX_FETCH_BROKEN,  /* no reply, or half of one: another try may work */
    MX_FETCH_INTERRUPTED,
} mx_fetch_status;

/* A run of moxi talks to one daemon. This sets, before any thread starts, the token that every
 * request carries and the certificates to trust in place of the system's. Both may be NULL. */
void mx_fetch_set_access(const char *token, const char *ca_file);

/* `*reply` becomes the body if answered (NULL unless it is JSON), NULL if interrupted, and
 * otherwise a problem. The caller releases it. */
mx_fetch_status mx_fetch_run(const mx_fetch *fetch, json_t **reply);

/* A request without a body that must be answered soon, with a JSON object. Returns whether it was;
 * `*reply` is that object or a problem. */
bool mx_fetch_json(const char *server, const char *method, const char *path, json_t **reply);

/* `route` with an object of texts as its query. The caller releases it with g_free. */
char *mx_fetch_path(const char *route, json_t *parameters);

#endif
