/* Tokens, whose job is whose, foreign pages and hosts, and TLS. */
#include "server/api/request.h"
#include "tests/api/support/server.h"

#include <unistd.h>

MX_SERVER_SUITE(access);

#define TOKEN(...) MX_RUN(MX_MOXID, "token", __VA_ARGS__, "--data", "data")

/* A request to the route that would succeed for the owner of `job`. */
static const mx_reply *try_route(const mx_route *route, const char *job)
{
    g_autoptr(GString) path = g_string_new(route->path);
    g_string_replace(path, "/v1/jobs/{id}", job, 1);
    if (g_str_equal(route->path, "/v1/convert"))
        g_string_append(path, "?to=json");
    return mx_send(route->method, path->str, route->takes_task ? mx_task("counter.moxi") : NULL,
                   NULL);
}

Test(access, only_these_routes_are_public)
{
    mx_token_create("ada", false);
    g_autoptr(GString) open = g_string_new(NULL);
    for (const mx_route *route = mx_routes; route->path; route++) {
        if (try_route(route, MX_NO_SUCH_JOB)->status != 401)
            g_string_append_printf(open, "%s ", route->path);
    }
    cr_assert_str_eq(open->str,
                     "/v1/lessons /v1/engines /v1/openapi.yaml /healthz /metrics / /web/{name} ");
}

Test(access, every_guarded_route_refuses_a_missing_false_revoked_or_anothers_token)
{
    const char *ada = mx_token_create("ada", false), *bob = mx_token_create("bob", false);
    const char *revoked = mx_token_create("ada", false);
    mx_token_use(revoked);
    const char *finished = mx_submit("counter.moxi", "");
    json_t *before = mx_await_job(finished);
    const char *running = mx_submit("factors.moxi", "timeout=1000");
    MX_ASSERT_EXIT(TOKEN("revoke", "--id", "3"), 0);

    int guarded = 0;
    for (const mx_route *route = mx_routes; route->path; route++) {
        guarded += !route->is_public;
        for (const char **job = MX_WORDS(finished, running); *job && !route->is_public; job++) {
            const char *refused[] = {NULL, "moxid_0123", revoked};
            for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
                mx_token_use(refused[i]);
                const mx_reply *reply = try_route(route, *job);
                cr_assert_eq(reply->status, 401, "%s %s", route->method, route->path);
                MX_ASSERT_HAS(reply->headers, "WWW-Authenticate: Bearer");
            }
            if (!strstr(route->path, "{id}"))
                continue;
            mx_token_use(bob);
            const mx_reply *reply = try_route(route, *job);
            cr_assert_eq(reply->status, 404, "%s %s", route->method, route->path);
            cr_assert_str_eq(mx_wire_text(reply->json, "detail"),
                             mx_scratch_format("there is no job '%s'", strrchr(*job, '/') + 1));
        }
    }
    cr_assert_geq(guarded, 13);
    mx_token_use(bob);
    MX_ASSERT_AT(mx_get("/v1/jobs")->json, "jobs", "[]");

    mx_token_use(ada);
    cr_assert(json_equal(mx_get(finished)->json, before));
    MX_ASSERT_AT(mx_get(running)->json, "status", "'running'");
    mx_cancel(running);
    for (const mx_route *route = mx_routes; route->path; route++) {
        if (!strstr(route->path, "{id}"))
            continue;
        const char *job = mx_submit("counter.moxi", "");
        mx_await_job(job);
        cr_assert_eq(try_route(route, job)->status / 100, 2, "%s %s", route->method, route->path);
    }
}

Test(access, admin_sees_all_even_from_before_the_first_token)
{
    const char *early = mx_submit("counter.moxi", "");
    mx_token_use(mx_token_create("Zoë O\"Neil", false));
    const char *job = mx_submit("counter.moxi", "");
    mx_expect(404, "GET", early, NULL);
    cr_assert_eq(json_array_size(mx_at(mx_get("/v1/jobs")->json, "jobs")), 1);

    mx_token_use(mx_token_create("root", true));
    json_t *page = mx_get("/v1/jobs")->json;
    cr_assert_str_eq(mx_wire_text(mx_at(page, "jobs/0"), "owner"), "Zoë O\"Neil");
    MX_ASSERT_AT(page, "jobs/1/owner", "null");
    mx_expect(204, "DELETE", job, NULL);
}

Test(access, revoking_cuts_streams_and_never_opens_the_daemon)
{
    mx_token_use(mx_token_create("ada", false));
    int stream = mx_stream_open(mx_submit("factors.moxi", "timeout=1000"));
    mx_socket_read(stream, "event: started");
    MX_ASSERT_EXIT(TOKEN("revoke", "ada"), 0);
    MX_ASSERT_HAS(mx_wire_text(mx_expect(401, "GET", "/v1/jobs", NULL), "detail"), "revoked");
    cr_assert_null(strstr(mx_socket_read(stream, NULL), "event: done"));

    mx_token_use(NULL);
    mx_server_restart(MX_WORDS("--allow-anonymous"));
    mx_expect(401, "GET", "/v1/jobs", NULL);
}

Test(access, token_is_neither_stored_nor_listed_nor_logged)
{
    const char *token = mx_token_create("ada", true);
    mx_token_use(token);
    mx_await_job(mx_submit("counter.moxi", ""));
    const char *list = TOKEN("list")->out;
    MX_ASSERT_HAS(list, "admin");
    MX_ASSERT_HAS(list, " ada\n");
    cr_assert_null(strstr(list, token));
    mx_server_stop(SIGTERM);
    MX_ASSERT_EXIT(MX_RUN("/bin/grep", "-rqF", token, "data", "err-1"), 1);
    MX_ASSERT_EXIT(MX_RUN("/bin/grep", "-qF", "user=ada", "err-1"), 0);
}

Test(access, class_list_reads_the_same_however_it_was_saved)
{
    for (const char **list =
             MX_WORDS("Zoë\n\"Doe, Jane\"\n",
                      "\xef\xbb\xbfName\r\n Zoe\xcc\x88\xc2\xa0\r\n\r\n\"Doe, Jane\"",
                      "No;NAME;Notes\r1;Zoë;\"two\rlines\"\r2;Doe, Jane;\r;;\r",
                      "email\tname\nz@example.org\tZoë\nj@example.org\tDoe, Jane\n");
         *list; list++) {
        mx_scratch_write("class.csv", *list);
        const mx_program *command = TOKEN("create", "--from", "class.csv");
        MX_ASSERT_EXIT(command, 0);
        cr_assert(
            g_regex_match_simple("^name,token\nZoë,moxid_\\w{48}\n\"Doe, Jane\",moxid_\\w{48}\n$",
                                 command->out, 0, 0),
            "%s", command->out);
        mx_token_use(g_strchomp(strrchr(command->out, ',') + 1));
        MX_ASSERT_AT(mx_get(mx_submit("counter.moxi", ""))->json, "owner", "'Doe, Jane'");
    }
    MX_ASSERT_EXIT(TOKEN("revoke", "--from", "class.csv"), 0);
    mx_expect(401, "GET", "/v1/jobs", NULL);
}

Test(access, bad_class_list_names_its_line_and_makes_no_token)
{
    static const char *const cases[][2] = {
        {"ada\nbob\nada\n", "class.csv:3: 'ada' comes twice"},
        {"ada\n=SUM(A1)\n", "class.csv:2: the name '=SUM(A1)'"},
        {"ada\nDoe, Jane\n", "class.csv:2: several columns"},
        {"name,group\nada,1\n,2\n", "class.csv:3: a name must have"},
        {"ada\n\"bob\n", "class.csv:2: a quote"},
        {"Zo\xeb\n", "byte 3 is not UTF-8"},
        {"name\n", "no names"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        mx_scratch_write("class.csv", cases[i][0]);
        const mx_program *command = TOKEN("create", "--from", "class.csv");
        MX_ASSERT_EXIT(command, 2);
        MX_ASSERT_HAS(command->err, cases[i][1]);
    }
    MX_ASSERT_EXIT(TOKEN("create"), 2);
    MX_ASSERT_EXIT(TOKEN("create", ""), 2);
    MX_ASSERT_EXIT(TOKEN("revoke", "nobody"), 1);
    mx_expect(200, "GET", "/v1/jobs", NULL);
}

static long status_with(const char *header)
{
    return mx_send("POST", "/v1/validate", mx_task("counter.moxi"), header)->status;
}

Test(access, foreign_origins_and_hosts_are_refused)
{
    for (const char **header = MX_WORDS(
             "Origin: https://elsewhere.example", "Origin: null", "Origin: http://127.0.0.1:1",
             "Host: elsewhere.example", "Host: localhost.elsewhere.example",
             "Host: 127.0.0.1.elsewhere.example", "Host: elsewhere.example@localhost");
         *header; header++)
        cr_assert_eq(status_with(*header), 403, "%s", *header);
    for (const char **header = MX_WORDS(mx_scratch_format("Origin: %s", mx_server_url()),
                                        "Host: LocalHost:9000", "Host: [::1]");
         *header; header++)
        cr_assert_eq(status_with(*header), 200, "%s", *header);
}

Test(access, listed_origins_get_cors_and_the_public_address_is_our_own)
{
    mx_token_use(mx_token_create("ada", false));
    mx_server_restart(MX_WORDS("--allow-origin", "https://a.example", "--allow-origin",
                               "https://B.example:443/", "--public-url",
                               "https://lab.example/moxid/"));
    cr_assert_eq(status_with("Host: lab.example"), 200);
    cr_assert_eq(status_with("Origin: https://lab.example"), 200);
    cr_assert_eq(status_with("Origin: https://a.example"), 200);
    cr_assert_eq(status_with("Origin: http://a.example"), 403);
    MX_ASSERT_HAS(mx_send("POST", "/v1/jobs", mx_task("counter.moxi"), NULL)->headers,
                  "Location: https://lab.example/moxid/v1/jobs/");

    mx_token_use(NULL);
    const mx_reply *preflight = mx_send("OPTIONS", "/v1/jobs", NULL, "Origin: https://b.example");
    cr_assert_eq(preflight->status, 204);
    MX_ASSERT_HAS(preflight->headers, "Access-Control-Allow-Headers: Authorization");
    MX_ASSERT_HAS(mx_send("GET", "/v1/jobs", NULL, "Origin: https://b.example")->headers,
                  "Access-Control-Allow-Origin: https://b.example\r\n");
}

Test(access, without_tokens_it_will_not_be_public_unless_told)
{
    const mx_program *start = MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "other",
                                     "--public-url", "https://lab.example");
    MX_ASSERT_EXIT(start, 2);
    MX_ASSERT_HAS(start->err, "moxid token create");
    /* This address is refused before anything listens on it. */
    start = MX_RUN(MX_MOXID, "--listen", "0.0.0.0:0", "--data", "other");
    MX_ASSERT_EXIT(start, 2);
    MX_ASSERT_HAS(start->err, "--allow-anonymous");

    mx_server_restart(MX_WORDS("--public-url", "https://lab.example", "--allow-anonymous"));
    cr_assert_eq(status_with("Host: lab.example"), 200);
}

Test(access, tls_carries_a_job_and_its_events)
{
    MX_ASSERT_EXIT(MX_RUN("/usr/bin/openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                          "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=test", "-addext",
                          "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "cert.pem"),
                   0);
    mx_program *daemon =
        mx_program_start(MX_WORDS(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "other",
                                  "--tls-cert", "cert.pem", "--tls-key", "key.pem"),
                         NULL, NULL);
    const char *log = NULL;
    MX_AWAIT(strchr(log = mx_scratch_read(daemon->err_file), '\n'));
    MX_ASSERT_HAS(log, "listening on https://");
    const char *url = g_strchomp(strstr(log, "https://"));
    const mx_program *client =
        MX_RUN("/usr/bin/curl", "-sS", "--cacert", "cert.pem", "-H", "Accept: text/event-stream",
               "-H", mx_scratch_format("Origin: %s", url), "--data-binary",
               mx_scratch_format("@%s", mx_task_path("counter.moxi")),
               mx_scratch_format("%s/v1/jobs", url));
    MX_ASSERT_EXIT(client, 0);
    MX_ASSERT_HAS(client->out, "event: done");
    kill(daemon->pid, SIGTERM);
    MX_ASSERT_EXIT(mx_program_finish(daemon), 0);

    const mx_program *wrong = MX_RUN(MX_MOXID, "--listen", "127.0.0.1:0", "--data", "other",
                                     "--tls-cert", "key.pem", "--tls-key", "key.pem");
    MX_ASSERT_EXIT(wrong, 1);
    MX_ASSERT_HAS(wrong->err, "cannot serve TLS");
}
