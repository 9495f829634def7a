/* Short engine calls for a request, on pool threads that jobs cannot occupy. */
#ifndef MX_SERVER_API_ASK_H
#define MX_SERVER_API_ASK_H

#include "server/api/request.h"

typedef struct {
    const char *command;
    bool keeps_task;      /* for a job: `answered` then finds the upload kept in the data folder */
    const char *flags[4]; /* the request's parameters that the engine gets, then NULL */
    /* On the loop thread, unless the client has gone. It borrows `answer`. */
    void (*answered)(mx_request *request, json_t *answer);
} mx_question;

/* Gives the request's task and options to the engine. Any problem becomes the reply, and the call
 * is cancelled if the client leaves. `question` must be static. */
void mx_ask_engine(mx_request *request, const mx_question *question);

/* The same, with the stored task of the request's job, and `job` as the evidence. */
void mx_ask_about_job(mx_request *request, const mx_question *question, GBytes *job);

/* An `answered` for commands that answer with a document. */
void mx_ask_reply_with_document(mx_request *request, json_t *document);

#endif
