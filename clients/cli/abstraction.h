/* What a result under an interval or a gradient adds to its verdict. */
#ifndef MX_CLIENTS_CLI_ABSTRACTION_H
#define MX_CLIENTS_CLI_ABSTRACTION_H

#include <jansson.h>

/* These print nothing for a result without an `abstraction`. The first belongs by the verdict. */
void mx_abstraction_print_assumed(const json_t *result);
void mx_abstraction_print(const json_t *result);

/* Words to put after the verdict of `owner`, a finding or a batch's result: "" unless it rests on
 * assumed bounds. The caller releases them with g_free. */
char *mx_abstraction_proviso(const json_t *owner);

#endif
