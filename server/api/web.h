/* The files of the web IDE. */
#ifndef MX_SERVER_API_WEB_H
#define MX_SERVER_API_WEB_H

#include "server/api/request.h"

void mx_web_get(mx_request *request);

#endif
