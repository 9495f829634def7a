#include "tests/api/support/server.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <sys/wait.h>
#include <unistd.h>

#define GREETING "listening on http://127.0.0.1:"

static mx_program *server;
static int port;
static const char *bearer;

void mx_server_start(const char *program)
{
    mx_server_start_with(program, MX_WORDS(NULL));
}

void mx_server_restart(const char *const *flags)
{
    mx_server_stop(SIGTERM);
    mx_server_start_with(MX_MOXID, flags);
}

void mx_server_start_with(const char *program, const char *const *flags)
{
    const char *address = mx_scratch_format("127.0.0.1:%d", port);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "--listen", address, "--data", "data", "--workers",
                            "1", "--express-slots", "0", NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    server = mx_program_start((const char *const *)words, NULL, NULL);
    const char *log = NULL;
    MX_AWAIT(strchr(log = mx_scratch_read(server->err_file), '\n'));
    MX_ASSERT_HAS(log, GREETING);
    port = (int)g_ascii_strtoll(strstr(log, GREETING) + strlen(GREETING), NULL, 10);
}

void mx_server_stop(int signal_number)
{
    kill(server->pid, signal_number);
    MX_ASSERT_EXIT(mx_program_finish(server), signal_number == SIGKILL ? -SIGKILL : 0);
}

void mx_server_set_up(void)
{
    mx_scratch_open();
    mx_server_start(MX_MOXID);
}

void mx_server_tear_down(void)
{
    /* Criterion does not count an assertion that fails here, but it does count a crash. */
    bool clean = true;
    if (server && server->pid) {
        int status = 0;
        kill(server->pid, SIGTERM);
        waitpid(server->pid, &status, 0);
        server->pid = 0;
        const char *log = mx_scratch_read(server->err_file);
        clean = status == 0 && !mx_program_sanitizer_spoke(log);
        if (!clean)
            g_printerr("moxid did not stop cleanly (wait status %d):\n%s", status, log);
    }
    mx_scratch_close();
    if (!clean)
        abort();
}

pid_t mx_server_pid(void)
{
    return server->pid;
}

const char *mx_server_url(void)
{
    return mx_scratch_format("http://127.0.0.1:%d", port);
}

const char *mx_token_create(const char *name, bool is_admin)
{
    const mx_program *command =
        MX_RUN(MX_MOXID, "token", "create", name, "--data", "data", is_admin ? "--admin" : NULL);
    MX_ASSERT_EXIT(command, 0);
    return g_strchomp((char *)command->out);
}

void mx_token_use(const char *token)
{
    bearer = token;
}

static const char *authorization_line(void)
{
    return bearer ? mx_scratch_format("Authorization: Bearer %s\r\n", bearer) : "";
}

static size_t collect(char *bytes, size_t size, size_t count, void *text)
{
    g_string_append_len(text, bytes, (gssize)(size * count));
    return size * count;
}

static const char *keep_text(GString *text)
{
    return mx_scratch_keep(g_string_free(text, FALSE), g_free);
}

const mx_reply *mx_send(const char *method, const char *path, const char *body, const char *header)
{
    GString *headers = g_string_new(NULL);
    GString *text = g_string_new(NULL);
    struct curl_slist *extra = header ? curl_slist_append(NULL, header) : NULL;
    if (bearer)
        extra = curl_slist_append(extra, g_strchomp((char *)authorization_line()));
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, mx_scratch_format("%s%s", mx_server_url(), path));
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, extra);
    if (body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, text);
    CURLcode code = curl_easy_perform(curl);

    mx_reply *reply = mx_scratch_keep(g_new0(mx_reply, 1), g_free);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply->status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(extra);
    reply->headers = keep_text(headers);
    reply->body = keep_text(text);
    reply->json = mx_scratch_json(json_loads(reply->body, JSON_REJECT_DUPLICATES, NULL));
    cr_assert_eq(code, CURLE_OK, "%s %s: %s", method, path, curl_easy_strerror(code));
    return reply;
}

const mx_reply *mx_get(const char *path)
{
    return mx_send("GET", path, NULL, NULL);
}

json_t *mx_expect(long status, const char *method, const char *path, const char *body)
{
    const mx_reply *reply = mx_send(method, path, body, NULL);
    cr_assert_eq(reply->status, status, "%s %s: %ld, not %ld: %s", method, path, reply->status,
                 status, reply->body);
    if (status >= 400) {
        MX_ASSERT_HAS(reply->headers, "Content-Type: application/problem+json");
        cr_assert_eq(mx_wire_integer(reply->json, "status"), status);
    }
    return reply->json;
}

const char *mx_submit(const char *task, const char *options)
{
    json_t *job = mx_expect(202, "POST", mx_scratch_format("/v1/jobs?%s", options), mx_task(task));
    return mx_scratch_format("/v1/jobs/%s", mx_wire_text(job, "id"));
}

json_t *mx_cancel(const char *job)
{
    return mx_expect(200, "POST", mx_scratch_format("%s/cancel", job), NULL);
}

json_t *mx_await_job(const char *job)
{
    MX_ASSERT_HAS(mx_get(mx_scratch_format("%s/events", job))->body, "event: done\n");
    return mx_expect(200, "GET", job, NULL);
}

void mx_assert_counter_ends_once(const char *job)
{
    json_t *finished = mx_await_job(job);
    MX_ASSERT_AT(finished, "status", "'done'");
    MX_ASSERT_AT(finished, "results/0/verdict", "'unreachable'");
    MX_ASSERT_AT(finished, "results/1/verdict", "'reachable'");
    json_t *events = mx_parse_events(mx_get(mx_scratch_format("%s/events", job))->body);
    cr_assert_eq(mx_count_events(events, "result"), 2);
    cr_assert_eq(mx_count_events(events, "done"), 1);
    MX_ASSERT_AT(json_array_get(events, json_array_size(events) - 1), "event", "'done'");
}

json_t *mx_await_status(const char *job, const char *status)
{
    json_t *seen = NULL;
    MX_AWAIT(mx_wire_is(seen = mx_expect(200, "GET", job, NULL), "status", status));
    return seen;
}

double mx_metric_of(const char *series)
{
    const char *opening = mx_scratch_format("\nmoxid_%s ", series);
    const char *line = strstr(mx_get("/metrics")->body, opening);
    return line ? g_ascii_strtod(line + strlen(opening), NULL) : 0;
}

const char *mx_server_log(void)
{
    return mx_scratch_read(server->err_file);
}

size_t mx_count_events(const json_t *events, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(events); i++)
        count += mx_wire_is(json_array_get(events, i), "event", kind);
    return count;
}

json_t *mx_parse_events(const char *text)
{
    json_t *events = mx_scratch_json(json_array());
    g_autoptr(GRegex) comment = g_regex_new("^:.*\\n", G_REGEX_MULTILINE, 0, NULL);
    text = mx_scratch_keep(g_regex_replace_literal(comment, text, -1, 0, "", 0, NULL), g_free);
    char **lines = mx_scratch_keep(g_strsplit(text, "\n", -1), (GDestroyNotify)g_strfreev);
    cr_assert_eq(g_strv_length(lines) % 4, *text ? 1 : 0, "not whole events: %s", text);
    for (json_int_t last = 0; *lines && **lines; lines += 4) {
        cr_assert(g_str_has_prefix(lines[0], "id: ") && g_str_has_prefix(lines[1], "event: ") &&
                      g_str_has_prefix(lines[2], "data: ") && !*lines[3],
                  "not an event: %s", *lines);
        json_int_t id = g_ascii_strtoll(lines[0] + strlen("id: "), NULL, 10);
        cr_assert(last == 0 || id == last + 1, "ids do not count up: %s", text);
        last = id;
        cr_assert_eq(json_array_append_new(
                         events, json_pack("{s:I, s:s, s:o}", "id", id, "event",
                                           lines[1] + strlen("event: "), "data",
                                           json_loads(lines[2] + strlen("data: "), 0, NULL))),
                     0);
    }
    return events;
}

int mx_socket_open(const char *request)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    cr_assert_eq(write(connection, request, strlen(request)), (ssize_t)strlen(request));
    return connection;
}

int mx_stream_open(const char *job)
{
    return mx_socket_open(
        mx_scratch_format("GET %s/events HTTP/1.0\r\n%s\r\n", job, authorization_line()));
}

int mx_socket_post(const char *task, const char *options)
{
    const char *text = mx_task(task);
    return mx_socket_open(
        mx_scratch_format("POST /v1/jobs?%s HTTP/1.0\r\n%sContent-Length: %zu\r\n\r\n%s", options,
                          authorization_line(), strlen(text), text));
}

const char *mx_socket_read(int connection, const char *text)
{
    GString *received = g_string_new(NULL);
    char block[4096];
    ssize_t length = 0;
    while (!(text && strstr(received->str, text)) &&
           (length = read(connection, block, sizeof block)) > 0)
        g_string_append_len(received, block, length);
    const char *all = keep_text(received);
    MX_ASSERT_HAS(all, text ? text : "");
    return all;
}

int mx_count_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    cr_assert_not_null(listing, "no folder %s", folder);
    int count = 0;
    while (g_dir_read_name(listing))
        count++;
    return count;
}
