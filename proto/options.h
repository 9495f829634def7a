/* A job's options. One table declares them for query parameters, flags, help and /v1/engines. */
#ifndef MX_PROTO_OPTIONS_H
#define MX_PROTO_OPTIONS_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Owns its strings. Only the engine knows which names of engines, queries and formats exist. */
typedef struct {
    char *engine;   /* "auto" unless set */
    double timeout; /* seconds of wall time for the whole job */
    int64_t bound;  /* transitions; -1 for none */
    char *query;    /* NULL for all */
    int64_t cores;
    int64_t memory;  /* MiB */
    char *name;      /* a label for the job, or NULL */
    char *format;    /* NULL to go by the content */
    char *semantics; /* "standard" unless set */
    int64_t explain; /* the most `explain` events; -1 for none */
    char *interval;  /* NULL for none */
    char *gradient;  /* NULL for none */
    bool assume_bounds;
    char *ltl; /* NULL for none */
    bool deadlock;
    char *solver, *check_with; /* NULL unless set */
    bool cache;                /* whether a daemon may answer from its cache */
} mx_options;

/* Sets the defaults. */
void mx_options_init(mx_options *options);
void mx_options_clear(mx_options *options);

/* Sets one option from text. On failure `*complaint` names the option and the cause; the caller
 * releases it with g_free. */
bool mx_options_set(mx_options *options, const char *name, const char *value, char **complaint);

/* Whether there is an option of this name that may be given more than once. */
bool mx_option_may_repeat(const char *name);

typedef enum {
    MX_OPTION_TEXT,
    MX_OPTION_INTEGER,
    MX_OPTION_NUMBER,
    MX_OPTION_BOOLEAN, /* always has a default */
} mx_option_type;

typedef struct {
    const char *name;
    mx_option_type type;
    bool is_list;        /* a text with commas between its items; setting it again adds to them */
    size_t offset;       /* of its field */
    const char *initial; /* the default, or NULL for none: then the field is NULL or -1 */
    double least, most;  /* of a number, or of a text's length in bytes */
    const char *placeholder;
    const char *summary;
} mx_option;

/* Sets the field of `record` that a row of this or another table describes. Returns NULL, or a new
 * string that says what it wanted instead. */
char *mx_option_read(const mx_option *option, void *record, const char *text);

/* Ends with a row that has no name. */
extern const mx_option mx_option_table[];

/* An option's value as text that mx_options_set takes back, or NULL if it has none. The caller
 * releases it with g_free. */
char *mx_options_get(const mx_options *options, const mx_option *option);

/* A new object of the options that have a value. */
json_t *mx_options_to_json(const mx_options *options);

/* Sets what such an object holds. Fails as mx_options_set does. */
bool mx_options_from_json(mx_options *options, json_t *object, char **complaint);

/* The table as a new array. */
json_t *mx_options_describe(void);

#endif
