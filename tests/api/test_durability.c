/* Kills, a full disk, upgrades and retention. */
#include "server/store/db.h"
#include "server/store/schema.h"
#include "tests/api/support/server.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

MX_SERVER_SUITE(durability);

static void assert_database_is_sound(const char *path)
{
    sqlite3 *database = NULL;
    sqlite3_stmt *check = NULL;
    sqlite3_open(path, &database);
    sqlite3_prepare_v2(database, "PRAGMA integrity_check", -1, &check, NULL);
    cr_assert_eq(sqlite3_step(check), SQLITE_ROW);
    cr_assert_str_eq((const char *)sqlite3_column_text(check, 0), "ok");
    sqlite3_finalize(check);
    sqlite3_close(database);
}

/* The path of the job, if the reply says that it was accepted. */
static const char *accepted_job(int connection)
{
    const char *reply = mx_socket_read(connection, NULL);
    close(connection);
    const char *path = strstr(reply, "/v1/jobs/");
    return strstr(reply, " 202 ") && path
               ? mx_scratch_format("%.*s", (int)strcspn(path, "\r"), path)
               : NULL;
}

Test(durability, twenty_kills_under_load_lose_no_job_and_leave_no_engine)
{
    enum { KILLS = 20, CLIENTS = 4 };
    const char **flags =
        MX_WORDS("--workers", "3", "--express-slots", "1", "--max-attempts", "100");
    /* Whatever a dead daemon leaves becomes a child of this process. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(20);
    g_autoptr(GPtrArray) accepted = g_ptr_array_new();
    mx_server_restart(flags);
    const char *endless = mx_submit("factors.moxi", "timeout=1000&cores=1");

    for (int round = 0; round < KILLS; round++) {
        g_ptr_array_add(accepted, (void *)mx_submit("counter.moxi", "cache=false"));
        int clients[CLIENTS];
        for (int i = 0; i < CLIENTS; i++) {
            clients[i] = mx_socket_post("counter.moxi", i % 2 ? "cache=false" : "");
            g_usleep(g_rand_int_range(random, 0, 4000 * (round + 1)));
        }
        mx_server_stop(SIGKILL);
        for (int i = 0; i < CLIENTS; i++) {
            const char *job = accepted_job(clients[i]);
            if (job)
                g_ptr_array_add(accepted, (void *)job);
        }
        MX_AWAIT(mx_process_child(getpid()) == 0);
        mx_server_start_with(MX_MOXID, flags);
    }

    mx_await_status(endless, "running");
    MX_ASSERT_AT(mx_cancel(endless), "status", "'cancelled'");
    for (guint i = 0; i < accepted->len; i++)
        mx_assert_counter_ends_once(accepted->pdata[i]);
    json_t *stored = mx_at(mx_get("/v1/jobs?limit=1000")->json, "jobs");
    cr_assert_eq(mx_count_files("data/tasks"), (int)json_array_size(stored));
    cr_assert_eq(mx_count_files("data/uploads"), 0);
    mx_server_stop(SIGTERM);
    assert_database_is_sound("data/moxid.sqlite");
}

Test(durability, job_is_given_up_after_too_many_deaths_but_not_after_clean_stops)
{
    const char *job = mx_submit("endless.moxi", "engine=bmc&timeout=1000");
    MX_AWAIT(mx_at(mx_get(job)->json, "results/0"));
    static const int signals[] = {SIGTERM, SIGTERM, SIGKILL, SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        mx_process_await_engine(mx_server_pid());
        mx_await_status(job, "running");
        mx_server_stop(signals[i]);
        mx_server_start_with(MX_MOXID, MX_WORDS("--max-attempts", "2"));
    }
    json_t *finished = mx_await_job(job);
    MX_ASSERT_AT(finished, "results/0/verdict", "'reachable'");
    MX_ASSERT_AT(finished, "results/1/reason", "'crashed'");
    MX_ASSERT_HAS(mx_wire_text(mx_at(finished, "results/1"), "detail"), "2 times");
}

/* Mounts a small disk on "data" in a namespace of its own, where the program "inside" runs moxid.
 * Returns the folder's path from outside. */
static const char *mount_small_disk(void)
{
    const mx_program *holder = mx_program_start(
        MX_WORDS("/usr/bin/unshare", "--map-root-user", "--mount", "/bin/sh", "-c",
                 "mount -t tmpfs -o size=24m small data && echo ready && exec sleep 600"),
        NULL, NULL);
    MX_AWAIT(*mx_scratch_read(holder->out_file) || *mx_scratch_read(holder->err_file));
    cr_assert_str_empty(mx_scratch_read(holder->err_file), "%s", mx_scratch_read(holder->err_file));
    mx_scratch_write("inside",
                     mx_scratch_format("#!/bin/sh\nexec nsenter --target %d --user --mount "
                                       "--wd --preserve-credentials '%s' \"$@\"\n",
                                       holder->pid, MX_MOXID));
    chmod("inside", 0700);
    return mx_scratch_format("/proc/%d/cwd/data", holder->pid);
}

static const char *fill_disk(const char *folder)
{
    static const char block[4096];
    const char *path = mx_scratch_format("%s/filler", folder);
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    cr_assert_geq(file, 0);
    while (write(file, block, sizeof block) > 0)
        continue;
    close(file);
    return path;
}

static void assert_full_disk_damages_nothing(const char *least_free)
{
    mx_server_stop(SIGTERM);
    const char *disk = mount_small_disk();
    mx_server_start_with("./inside", MX_WORDS("--min-free", least_free));
    const char *old = mx_submit("counter.moxi", ""), *spare = mx_submit("counter.moxi", "");
    json_t *before = mx_await_job(old);
    mx_await_job(spare);
    const char *running = mx_submit("factors.moxi", "timeout=1000");
    const char *queued = mx_submit("counter.moxi", "cache=false");
    pid_t engine = mx_process_await_engine(mx_server_pid());

    const char *filler = fill_disk(disk);
    json_t *problem = mx_expect(507, "POST", "/v1/jobs", mx_task("counter.moxi"));
    MX_ASSERT_HAS(mx_wire_text(problem, "detail"), "cannot store the task");
    cr_assert(json_equal(mx_get(old)->json, before));

    /* A job that ends now cannot be stored, and waits for room. */
    kill(engine, SIGKILL);
    MX_AWAIT(mx_metric_of("jobs_unstored") > 0);
    MX_ASSERT_AT(mx_get(running)->json, "status", "'running'");
    mx_expect(204, "DELETE", spare, NULL);
    MX_ASSERT_AT(mx_await_job(running), "results/0/reason", "'crashed'");

    fill_disk(disk);
    mx_server_stop(SIGKILL);
    mx_server_start_with("./inside", MX_WORDS("--min-free", least_free));
    cr_assert(json_equal(mx_get(old)->json, before));
    unlink(filler);
    mx_assert_counter_ends_once(queued);
    mx_assert_counter_ends_once(mx_submit("counter.moxi", "cache=false"));
    cr_assert_eq(mx_count_files(mx_scratch_format("%s/tasks", disk)), 4);
    mx_server_stop(SIGTERM);
    MX_ASSERT_EXIT(MX_RUN("/bin/cp", "-r", disk, "copy"), 0);
    assert_database_is_sound("copy/moxid.sqlite");
}

Test(durability, full_disk_gives_507_and_damages_nothing)
{
    assert_full_disk_damages_nothing("2");
}

Test(durability, full_disk_with_no_margin_does_the_same)
{
    assert_full_disk_damages_nothing("0");
}

#define OLD_ID "0123456789abcdef0123456789abcde"

Test(durability, folder_of_the_first_schema_is_upgraded_and_its_open_job_runs)
{
    mx_server_stop(SIGTERM);
    cr_assert_eq(unlink("data/moxid.sqlite"), 0);
    json_t *problem = NULL;
    mx_db *db = mx_db_open("data/moxid.sqlite", MX_WORDS(mx_schema_migrations[0]), &problem);
    mx_db_begin(db, true);
    mx_db_change(db,
                 "INSERT INTO jobs (id, status, options, queries, created, finished) VALUES"
                 " ('" OLD_ID "0', 'done', '{}', '[{}]', '2026-01-05', '2026-01-05'),"
                 " ('" OLD_ID "1', 'running', '{}', ?1, '2026-01-05', NULL)",
                 "s",
                 "[{\"index\":0,\"system\":\"main\",\"query\":\"odd\"},"
                 "{\"index\":1,\"system\":\"main\",\"query\":\"four\"}]");
    mx_db_change(db, "INSERT INTO events VALUES (1, 1, 'result', 0, '{\"query\":\"kept\"}')", "");
    cr_assert_null(mx_db_end(db));
    mx_db_close(db);
    mx_scratch_write("data/tasks/" OLD_ID "1", mx_task("counter.moxi"));

    mx_server_start(MX_MOXID);
    MX_ASSERT_AT(mx_get("/v1/jobs/" OLD_ID "0")->json, "results", "[{'query': 'kept'}]");
    mx_assert_counter_ends_once("/v1/jobs/" OLD_ID "1");
}

Test(durability, retention_removes_finished_jobs_only_when_it_is_set)
{
    const char *finished = mx_submit("counter.moxi", "");
    mx_await_job(finished);
    const char *open = mx_submit("factors.moxi", "timeout=1000");
    mx_server_restart(MX_WORDS("--retention-days", "1"));
    /* Long enough for a sweep. */
    g_usleep(1500000);
    mx_expect(200, "GET", finished, NULL);

    mx_server_restart(MX_WORDS("--retention-days", "0.00001"));
    MX_AWAIT(mx_get(finished)->status == 404);
    mx_expect(200, "GET", open, NULL);
    cr_assert_eq(mx_count_files("data/tasks"), 1);
}
