/* A request that has been admitted and matched to its route, with checked parameters and its task
 * on disk. */
#ifndef MX_SERVER_API_REQUEST_H
#define MX_SERVER_API_REQUEST_H

#include "server/access/site.h"
#include "server/access/tokens.h"
#include "server/cluster/cluster.h"
#include "server/http/http.h"
#include "server/jobs/jobs.h"
#include "server/jobs/lane.h"
#include "server/store/upkeep.h"

/* What handlers work with. */
typedef struct {
    const mx_settings *settings;
    mx_site *site;
    mx_db *tokens;
    mx_folder *folder;
    mx_store *store;
    mx_jobs *jobs;
    mx_cluster *cluster; /* or NULL */
    mx_upkeep upkeep;
    mx_lane *short_lane;
    mx_metrics *metrics;
    mx_http *http;
    json_t *description; /* the engine's answer to `describe` */
    char *shared_files;  /* the folder that holds web/ and lessons/ */
    GQueue admitted;     /* the open requests that needed a token, or would now */
    int64_t tokens_edition;
} mx_services;

typedef struct mx_request mx_request;

/* Unless it is public, a route needs a token, and its job must be the caller's. */
typedef struct {
    const char *method;
    const char *path; /* "{id}" stands for a job's id, and "{name}" for a file's name */
    /* Replies, at once or later. */
    void (*handle)(mx_request *request);
    /* May refuse the request before its body is sent. Optional. */
    void (*screen)(mx_request *request);
    bool is_public;
    bool takes_task;           /* as its body, with a job's options among its parameters */
    bool is_page;              /* its query string is for the page's own script */
    const char *parameters[4]; /* its other parameters, then NULL */
} mx_route;

/* Ends with a row that has no path. */
extern const mx_route mx_routes[];

/* Counted: whatever outlives a handler's call holds a reference. */
struct mx_request {
    mx_services *services;
    const mx_route *route;
    mx_exchange *exchange; /* NULL once the client has gone */
    mx_user user;          /* it has no name on a public route */
    char *id;              /* of the job, if there is one */
    char *file;            /* the path's {name}, if it has one */
    GHashTable *parameters;
    mx_options options;
    mx_upload *upload;
    size_t received;
    /* Set by a handler that waits for something. Called when the exchange closes. */
    void (*on_close)(void *context);
    void *close_context;

    char *method, *path; /* for the log */
    gint64 opened;
    GList link; /* in `admitted`, if its data is set */
};

mx_request *mx_request_new(mx_services *services, mx_exchange *exchange);
mx_request *mx_request_ref(mx_request *request);
void mx_request_unref(mx_request *request);

/* Reads a whole number into `*value`, unless `text` is NULL. Refuses the request, in the name of
 * `name`, and returns false if it is not one from `least` to `most`. */
bool mx_request_integer(mx_request *request, const char *name, const char *text, int64_t least,
                        int64_t most, int64_t *value);

/* These take their last argument, and send nothing to a client that has gone. */
void mx_request_reply_text(mx_request *request, unsigned status, GString *json);
void mx_request_reply(mx_request *request, json_t *json);
void mx_request_refuse(mx_request *request, json_t *problem);

void mx_request_refuse_missing_job(mx_request *request);

#endif
