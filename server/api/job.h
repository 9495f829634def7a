/* Routes about stored jobs. */
#ifndef MX_SERVER_API_JOB_H
#define MX_SERVER_API_JOB_H

#include "server/api/request.h"

void mx_job_list(mx_request *request);
void mx_job_get(mx_request *request);
void mx_job_get_events(mx_request *request);
void mx_job_get_task(mx_request *request);
/* The parameter `to` names the form of the evidence, or else the last part of the route's path. */
void mx_job_get_evidence(mx_request *request);
void mx_job_cancel(mx_request *request);
void mx_job_delete(mx_request *request);

/* Replies with the request's job once it has finished. */
void mx_job_reply_when_finished(mx_request *request);

#endif
