/* A job's options. One table declares them for query parameters, flags, help and /v1/engines. */
#ifndef MX_PROTO_OPTIONS_H
#define MX_PROTO_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Owns its strings. Only the engine knows which names of engines, queries and formats exist. */
typedef struct {
    char *engine;   /* "auto" unless set */
    double timeout; /* seconds of wall time for the whole job */
    int64_t bound;  /* transitions; -1 for none */
    char *query;    /* NULL for all */
    int64_t cores;
    int64_t memory; /* MiB */
    char *name;     /* a label for the job, or NULL */
    char *format;   /* NULL to go by the content */
} mx_options;

/* Sets the defaults. */
void mx_options_init(mx_options *options);
void mx_options_clear(mx_options *options);

/* Sets one option from text. On failure `*complaint` names the option and the cause; the caller
 * releases it with g_free. */
bool mx_options_set(mx_options *options, const char *name, const char *value, char **complaint);

#endif
