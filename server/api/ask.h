/* Short engine calls for a request, on pool threads that jobs cannot occupy. */
#ifndef MX_SERVER_API_ASK_H
#define MX_SERVER_API_ASK_H

#include "server/api/request.h"

typedef struct {
    const char *command;
    const char *flags[4]; /* the request's parameters that the engine gets, then NULL */
    bool gives_document;  /* whose content is the reply; otherwise that is the answer's JSON */
    /* For a job, in place of a reply: the upload is kept in the data folder, and this borrows the
     * JSON of its queries, and its hash. It is not called if the client has gone. */
    void (*kept)(mx_request *request, const char *queries, const char *digest);
} mx_question;

/* Gives the engine the request's task and options, or those of its job with that job as the
 * evidence. Any problem becomes the reply, and the call is cancelled if the client leaves.
 * `question` must be static. */
void mx_ask_engine(mx_request *request, const mx_question *question);

#endif
