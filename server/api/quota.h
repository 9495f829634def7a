/* The operator's limits on a job's time, cores and memory. */
#ifndef MX_SERVER_API_QUOTA_H
#define MX_SERVER_API_QUOTA_H

#include "server/api/request.h"

/* Refuses a request that asks for more, and lowers the defaults that are more. */
void mx_quota_apply(mx_request *request);

/* The table of options as a new array, with these limits and defaults. */
json_t *mx_quota_describe_options(const mx_settings *settings);

#endif
