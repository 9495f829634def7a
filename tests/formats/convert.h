/* Reading, converting and deciding tasks of any format inside the test's own process. */
#ifndef MX_TESTS_FORMATS_CONVERT_H
#define MX_TESTS_FORMATS_CONVERT_H

#include "support.h"

/* Fails the test if `source`, which must outlive the task, cannot be read. */
void read_bytes(mx_task *task, const GString *source);

/* The task in the format `to`, which the caller frees; or NULL, with `fault` set. */
GString *try_to_convert(const GString *source, const char *to, mx_fault *fault);
/* The same, but it fails the test. */
GString *convert(const GString *source, const char *to);

/* The result of one engine on one query. The caller releases it. */
json_t *decide(const GString *source, guint query, void (*run)(mx_search *search), int64_t bound);

/* Each query's name and verdict, such as "b0+ b1-", with + for reachable. The caller frees it. */
char *verdicts(const GString *source);

#endif
