/* Routes that give a job's evidence in another form. */
#ifndef MX_SERVER_API_EVIDENCE_H
#define MX_SERVER_API_EVIDENCE_H

#include "server/api/request.h"

/* The parameter `to` names the form, or else the last part of the route's path. */
void mx_evidence_get(mx_request *request);

#endif
