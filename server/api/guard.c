#include "server/api/guard.h"

#include "proto/wire.h"
#include "server/store/records.h"

#include <string.h>

#define SCHEME "Bearer "

bool mx_guard_site(mx_request *request)
{
    mx_exchange *exchange = request->exchange;
    const char *origin = mx_exchange_header(exchange, "Origin");
    bool is_listed = false;
    json_t *problem = mx_site_admit(request->services->site, mx_exchange_header(exchange, "Host"),
                                    origin, &is_listed);
    if (problem) {
        mx_request_refuse(request, problem);
        return false;
    }
    mx_exchange_add_header(exchange, "Vary", "Origin");
    if (!is_listed)
        return true;
    mx_exchange_add_header(exchange, "Access-Control-Allow-Origin", origin);
    mx_exchange_add_header(exchange, "Access-Control-Expose-Headers", "Location, Retry-After");
    if (!g_str_equal(request->method, "OPTIONS"))
        return true;
    mx_exchange_add_header(exchange, "Access-Control-Allow-Methods", "GET, POST, DELETE");
    mx_exchange_add_header(exchange, "Access-Control-Allow-Headers",
                           "Authorization, Content-Type, Last-Event-ID");
    mx_exchange_add_header(exchange, "Access-Control-Max-Age", "600");
    mx_exchange_reply(exchange, 204, NULL, g_string_new(NULL));
    return false;
}

static json_t *identify(const mx_request *request, mx_user *user)
{
    const char *header = mx_exchange_header(request->exchange, "Authorization");
    g_autofree char *token = NULL;
    if (header && g_ascii_strncasecmp(header, SCHEME, strlen(SCHEME)) == 0)
        token = g_strstrip(g_strdup(header + strlen(SCHEME)));
    return mx_tokens_identify(request->services->tokens, token, user);
}

bool mx_guard_token(mx_request *request)
{
    if (request->route->is_public)
        return true;
    json_t *problem = identify(request, &request->user);
    if (problem) {
        if (mx_wire_integer(problem, "status") == 401)
            mx_exchange_add_header(request->exchange, "WWW-Authenticate", SCHEME "realm=\"moxid\"");
        mx_request_refuse(request, problem);
        return false;
    }
    if (*request->user.name)
        mx_peer_claim(mx_exchange_peer(request->exchange), request->user.name);
    request->link.data = request;
    g_queue_push_tail_link(&request->services->admitted, &request->link);
    return true;
}

void mx_guard_forget(mx_request *request)
{
    if (request->link.data)
        g_queue_unlink(&request->services->admitted, &request->link);
}

void mx_guard_review(mx_services *services)
{
    int64_t edition = mx_tokens_edition(services->tokens);
    if (edition == services->tokens_edition)
        return;
    services->tokens_edition = edition;
    for (GList *link = services->admitted.head; link; link = link->next) {
        const mx_request *request = link->data;
        mx_user user;
        json_auto_t *problem = identify(request, &user);
        if (problem)
            mx_peer_cut(mx_exchange_peer(request->exchange));
    }
}

/* `owner` is interned, or NULL if there is no such job. Another's job looks the same as none. */
static void pass_if_owner(mx_request *request, const char *owner)
{
    if (owner && (owner == request->user.name || request->user.is_admin))
        request->route->handle(request);
    else
        mx_request_refuse_missing_job(request);
}

typedef struct {
    mx_request *request;
    const char *owner;
} inquiry;

static void read_owner(mx_db *db, void *context)
{
    inquiry *asked = context;
    asked->owner = mx_records_owner(db, asked->request->id);
}

static void owner_read(json_t *problem, void *context)
{
    inquiry *asked = context;
    if (problem)
        mx_request_refuse(asked->request, json_incref(problem));
    else if (asked->request->exchange)
        pass_if_owner(asked->request, asked->owner);
    mx_request_unref(asked->request);
    g_free(asked);
}

void mx_guard_job(mx_request *request)
{
    static const mx_store_action action = {.work = read_owner, .done = owner_read};
    if (!request->id) {
        request->route->handle(request);
        return;
    }
    inquiry asked = {.request = mx_request_ref(request)};
    mx_store_post(request->services->store, &action, g_memdup2(&asked, sizeof asked));
}
