/* Replies that are read from the store as the client takes them. */
#ifndef MX_SERVER_API_FEED_H
#define MX_SERVER_API_FEED_H

#include "server/api/request.h"

#define MX_EVENT_STREAM_TYPE "text/event-stream"

/* The request's job, with its results. */
void mx_feed_job(mx_request *request, unsigned status);

/* Its events after the id `last`, up to `done`. */
void mx_feed_events(mx_request *request, int64_t last);

#endif
