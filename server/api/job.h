/* Routes about stored jobs. */
#ifndef MX_SERVER_API_JOB_H
#define MX_SERVER_API_JOB_H

#include "server/api/request.h"

void mx_job_list(mx_request *request);
void mx_job_get(mx_request *request);
void mx_job_get_task(mx_request *request);
void mx_job_cancel(mx_request *request);
void mx_job_delete(mx_request *request);

/* Reply with the request's job: now, as a 202, or once it has finished. */
void mx_job_reply_accepted(mx_request *request);
void mx_job_reply_when_finished(mx_request *request);

#endif
