/* Routes about the daemon itself. */
#ifndef MX_SERVER_API_SERVICE_H
#define MX_SERVER_API_SERVICE_H

#include "server/api/request.h"

void mx_service_engines(mx_request *request);
void mx_service_openapi(mx_request *request);
void mx_service_workers(mx_request *request);
void mx_service_health(mx_request *request);
void mx_service_metrics(mx_request *request);

#endif
