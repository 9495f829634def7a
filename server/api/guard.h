/* Who may make a request. Every request passes here, so no handler has to check. */
#ifndef MX_SERVER_API_GUARD_H
#define MX_SERVER_API_GUARD_H

#include "server/api/request.h"

/* These two return false if they have answered the request. */

/* Checks Host and Origin, adds CORS headers, and answers a browser's preflight. */
bool mx_guard_site(mx_request *request);
/* Finds the user, unless the route is public. */
bool mx_guard_token(mx_request *request);

/* Calls the route's handler, now or later, unless the path names a job that is not the user's. */
void mx_guard_job(mx_request *request);

/* Cuts the open requests, such as streams, whose tokens no longer hold. Call it often. */
void mx_guard_review(mx_services *services);
/* When a request closes. */
void mx_guard_forget(mx_request *request);

#endif
