/* Evidence as the API's JSON. Each function returns a new object. */
#ifndef MX_WRITE_RESULT_H
#define MX_WRITE_RESULT_H

#include "engine/model/safety.h"

#include <jansson.h>

json_t *mx_value_to_json(mx_terms *terms, mx_term value);
/* `met_at` is from mx_replay; NULL for states that are not a real run. */
json_t *mx_trace_to_json(const mx_flat *flat, const mx_trace *trace, const mx_list *met_at);
json_t *mx_certificate_to_json(const mx_flat *flat, const mx_safety *safety,
                               mx_certificate certificate);

#endif
