/* Routes that take a task. */
#ifndef MX_SERVER_API_SUBMIT_H
#define MX_SERVER_API_SUBMIT_H

#include "server/api/request.h"

/* Refuses what cannot become a job, before its task is sent. */
void mx_submit_screen(mx_request *request);
void mx_submit_job(mx_request *request);
void mx_submit_validate(mx_request *request);
void mx_submit_step(mx_request *request);
void mx_submit_convert(mx_request *request);

#endif
