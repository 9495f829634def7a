/* Follows the events of a check, so that every query gets exactly one result, whatever happens to
 * the engine. */
#ifndef MX_PROTO_TALLY_H
#define MX_PROTO_TALLY_H

#include <jansson.h>
#include <stdbool.h>

typedef struct mx_tally mx_tally;

/* Keeps a reference to `queries`, an array of {index, system, query}. */
mx_tally *mx_tally_new(json_t *queries);
void mx_tally_free(mx_tally *tally);

/* Takes note of an event. Returns false if it contradicts the list or an earlier event. */
bool mx_tally_note(mx_tally *tally, const json_t *event);

/* A new array with an `unknown` result for each query that has no result. */
json_t *mx_tally_missing(const mx_tally *tally, const char *reason, const char *detail);

#endif
