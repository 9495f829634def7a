/* Evidence as the API's JSON. Each function returns a new object. */
#ifndef MX_WRITE_RESULT_H
#define MX_WRITE_RESULT_H

#include "engine/model/flat.h"
#include "engine/model/witness.h"

#include <jansson.h>

json_t *mx_trace_to_json(const mx_flat *flat, const mx_trace *trace);
json_t *mx_certificate_to_json(const mx_flat *flat, mx_certificate certificate);

#endif
