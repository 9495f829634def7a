/* The IDE's lessons: the built-in ones, and a teacher's. */
#ifndef MX_SERVER_API_LESSONS_H
#define MX_SERVER_API_LESSONS_H

#include "server/api/request.h"

void mx_lessons_get(mx_request *request);

#endif
