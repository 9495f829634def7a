/* Routes that give a job's evidence in another form. */
#ifndef MX_SERVER_API_EVIDENCE_H
#define MX_SERVER_API_EVIDENCE_H

#include "server/api/request.h"

/* The last part of the route's path names the form. */
void mx_evidence_get(mx_request *request);

#endif
