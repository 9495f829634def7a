/* From an HTTP exchange to a route's handler: guards, parameters, the upload and the log line. */
#ifndef MX_SERVER_API_ROUTER_H
#define MX_SERVER_API_ROUTER_H

#include "server/http/http.h"

/* Its owner is the mx_services. */
extern const mx_http_handler mx_router;

#endif
