#include "clients/cli/fetch.h"

#include "proto/problem.h"
#include "proto/wire.h"

#include <curl/curl.h>
#include <unistd.h>

#define CONNECT_SECONDS 10L
#define QUESTION_SECONDS 60
#define POLL_MILLISECONDS 100
/* After an interrupt, a reply that is nearly here is worth having: it may name a job to cancel. */
#define LINGER_MICROSECONDS 500000

typedef struct {
    const mx_fetch *fetch;
    CURL *curl;
    GString *body;
} transfer;

static struct {
    char *authorization, *ca_file;
} access_granted;

void mx_fetch_set_access(const char *token, const char *ca_file)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    access_granted.authorization =
        token ? g_strconcat("Authorization: Bearer ", token, NULL) : NULL;
    access_granted.ca_file = g_strdup(ca_file);
}

static long status_of(CURL *curl)
{
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t receive(char *bytes, size_t size, size_t count, void *context)
{
    transfer *state = context;
    g_string_append_len(state->body, bytes, (gssize)(size * count));
    if (state->fetch->on_data && status_of(state->curl) == 200)
        state->fetch->on_data(state->body, state->fetch->context);
    return size * count;
}

static size_t send_body(char *buffer, size_t size, size_t count, void *context)
{
    ssize_t length = read(((transfer *)context)->fetch->body, buffer, size * count);
    return length < 0 ? CURL_READFUNC_ABORT : (size_t)length;
}

static void configure(transfer *state, struct curl_slist *headers)
{
    const mx_fetch *fetch = state->fetch;
    g_autofree char *url = g_build_path("/", fetch->server, fetch->path, NULL);
    CURL *curl = state->curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, fetch->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "moxi/" MX_VERSION);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(fetch->seconds * 1000));
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    if (access_granted.ca_file) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, access_granted.ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, state);
    if (fetch->body >= 0) {
        curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
        curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE,
                         (curl_off_t)lseek(fetch->body, 0, SEEK_END));
        lseek(fetch->body, 0, SEEK_SET);
        curl_easy_setopt(curl, CURLOPT_READFUNCTION, send_body);
        curl_easy_setopt(curl, CURLOPT_READDATA, state);
    }
}

static CURLcode perform(const transfer *state, bool *interrupted)
{
    CURLM *multi = curl_multi_init();
    curl_multi_add_handle(multi, state->curl);
    struct curl_waitfd interrupt = {.fd = state->fetch->interrupt, .events = CURL_WAIT_POLLIN};
    gint64 give_up = G_MAXINT64;
    int running = 0;
    while (curl_multi_perform(multi, &running) == CURLM_OK && running &&
           g_get_monotonic_time() < give_up) {
        curl_multi_poll(multi, &interrupt, *interrupted ? 0 : 1, POLL_MILLISECONDS, NULL);
        if (interrupt.revents && !*interrupted) {
            *interrupted = true;
            give_up = state->fetch->body >= 0 ? g_get_monotonic_time() + LINGER_MICROSECONDS : 0;
        }
        if (state->fetch->on_tick && !*interrupted)
            state->fetch->on_tick(state->fetch->context);
    }
    int left = 0;
    const CURLMsg *message = curl_multi_info_read(multi, &left);
    CURLcode code = message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi, state->curl);
    curl_multi_cleanup(multi);
    return code;
}

static mx_fetch_status interpret(const transfer *state, json_t **reply)
{
    long status = status_of(state->curl);
    *reply = json_loadb(state->body->str, state->body->len, 0, NULL);
    if (status / 100 == 2)
        return MX_FETCH_ANSWERED;
    if (!*mx_wire_text(*reply, "detail")) {
        json_decref(*reply);
        *reply = mx_problem_new(500, "%s answered with status %ld, and not as moxid does",
                                state->fetch->server, status);
    }
    if (status == 401) {
        g_autofree char *detail = g_strdup_printf(
            "%s (moxi takes a token from MOXI_TOKEN or --token)", mx_wire_text(*reply, "detail"));
        json_object_set_new(*reply, "detail", json_string(detail));
    }
    if (status == 429)
        return MX_FETCH_BUSY;
    /* 502 to 504: the daemon is stopping, or a proxy cannot reach it. */
    return status >= 502 && status <= 504 ? MX_FETCH_BROKEN : MX_FETCH_REFUSED;
}

static mx_fetch_status explain_failure(const char *server, CURLcode code, json_t **problem)
{
    if (code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL) {
        *problem =
            mx_problem_of_option("server", "--server takes an http or https URL, not '%s'", server);
    } else if (code == CURLE_SSL_CACERT_BADFILE) {
        *problem = mx_problem_of_option("ca-file", "--ca-file takes a file of PEM certificates");
    } else if (code == CURLE_PEER_FAILED_VERIFICATION) {
        *problem = mx_problem_new(503,
                                  "the certificate of %s is not trusted, or is for another name; "
                                  "name its authority with MOXI_CA_FILE or --ca-file",
                                  server);
    } else {
        *problem = mx_problem_new(503, "no answer from %s: %s", server, curl_easy_strerror(code));
        return MX_FETCH_BROKEN;
    }
    return MX_FETCH_REFUSED;
}

mx_fetch_status mx_fetch_run(const mx_fetch *fetch, json_t **reply)
{
    g_autoptr(GString) body = g_string_new(NULL);
    transfer state = {fetch, curl_easy_init(), body};
    struct curl_slist *headers = fetch->header ? curl_slist_append(NULL, fetch->header) : NULL;
    if (access_granted.authorization)
        headers = curl_slist_append(headers, access_granted.authorization);
    configure(&state, headers);

    bool interrupted = false;
    CURLcode code = perform(&state, &interrupted);
    mx_fetch_status status = MX_FETCH_INTERRUPTED;
    *reply = NULL;
    if (code == CURLE_OK)
        status = interpret(&state, reply);
    else if (!interrupted)
        status = explain_failure(fetch->server, code, reply);
    if (fetch->head) {
        curl_off_t retry_after = 0;
        curl_easy_getinfo(state.curl, CURLINFO_RETRY_AFTER, &retry_after);
        *fetch->head = (mx_fetch_head){status_of(state.curl), (double)retry_after};
    }
    curl_easy_cleanup(state.curl);
    curl_slist_free_all(headers);
    return status;
}

bool mx_fetch_json(const char *server, const char *method, const char *path, json_t **reply)
{
    if (mx_fetch_run(&(mx_fetch){server, method, path, .body = -1, .interrupt = -1,
                                 .seconds = QUESTION_SECONDS},
                     reply) != MX_FETCH_ANSWERED)
        return false;
    if (json_is_object(*reply))
        return true;
    json_decref(*reply);
    *reply = mx_problem_new(500, "%s answered, but not as moxid does", server);
    return false;
}

char *mx_fetch_path(const char *route, json_t *parameters)
{
    GString *path = g_string_new(route);
    char separator = '?';
    for (void *item = json_object_iter(parameters); item;
         item = json_object_iter_next(parameters, item)) {
        const char *name = json_object_iter_key(item);
        g_string_append_printf(path, "%c%s=", separator, name);
        g_string_append_uri_escaped(path, mx_wire_text(parameters, name), NULL, FALSE);
        separator = '&';
    }
    return g_string_free(path, FALSE);
}
