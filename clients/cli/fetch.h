/* One HTTP request to a daemon, over libcurl. */
#ifndef MX_CLIENTS_CLI_FETCH_H
#define MX_CLIENTS_CLI_FETCH_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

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
    void *context;
} mx_fetch;

typedef enum {
    MX_FETCH_ANSWERED,
    MX_FETCH_REFUSED, /* by the server */
    MX_FETCH_BROKEN,  /* no reply, or half of one: another try may work */
    MX_FETCH_INTERRUPTED,
} mx_fetch_status;

/* `*reply` becomes the body if answered (NULL unless it is JSON), and a problem if refused or
 * broken. The caller releases it. */
mx_fetch_status mx_fetch_run(const mx_fetch *fetch, json_t **reply);

/* `route` with an object of texts as its query. The caller releases it with g_free. */
char *mx_fetch_path(const char *route, json_t *parameters);

#endif
