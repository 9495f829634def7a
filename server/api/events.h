/* A job's events, as Server-Sent Events. */
#ifndef MX_SERVER_API_EVENTS_H
#define MX_SERVER_API_EVENTS_H

#include "server/api/request.h"

#define MX_EVENT_STREAM_TYPE "text/event-stream"

void mx_events_get(mx_request *request);

/* Replies with the events of the request's job that come after the id `last`. */
void mx_events_stream(mx_request *request, int64_t last);

#endif
