#include "tests/api/support/cluster.h"

#define LISTENING "client connections on 127.0.0.1:"

static mx_program *broker;
static int port = -1;

static const char *const *joined(const char *const *first, const char *const *second)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)first);
    g_strv_builder_addv(builder, (const char **)second);
    return mx_scratch_keep(g_strv_builder_end(builder), (GDestroyNotify)g_strfreev);
}

void mx_broker_start(const char *const *flags)
{
    const char **words = MX_WORDS("/usr/sbin/nats-server", "--addr", "127.0.0.1", "--port",
                                  mx_scratch_format("%d", port), "--store_dir", "broker");
    broker = mx_program_start(joined(words, flags), NULL, NULL);
    const char *log = NULL;
    MX_AWAIT(strstr(log = mx_scratch_read(broker->err_file), "Server is ready"));
    MX_ASSERT_HAS(log, LISTENING);
    port = (int)g_ascii_strtoll(strstr(log, LISTENING) + strlen(LISTENING), NULL, 10);
}

void mx_broker_kill(void)
{
    kill(broker->pid, SIGKILL);
    mx_program_finish(broker);
}

const char *mx_broker_address(void)
{
    return mx_scratch_format("127.0.0.1:%d", port);
}

void mx_coordinator_start(const char *const *flags)
{
    mx_server_start_with(MX_MOXID, joined(MX_WORDS("--nats", mx_broker_address(), "--workers", "0",
                                                   "--worker-timeout", "3"),
                                          flags));
}

mx_program *mx_worker_launch(const char *program, const char *name, const char *const *flags)
{
    const char **words = MX_WORDS(program, "worker", "--nats", mx_broker_address(), "--worker-name",
                                  name, "--workers", "1", "--express-slots", "0");
    return mx_program_start(joined(words, flags), NULL, NULL);
}

mx_program *mx_worker_start(const char *name, const char *const *flags)
{
    mx_program *worker = mx_worker_launch(MX_MOXID, name, flags);
    MX_AWAIT(mx_wire_is(mx_worker_row(name), "status", "up"));
    return worker;
}

void mx_worker_stop(mx_program *worker, int signal_number)
{
    kill(worker->pid, signal_number);
    MX_ASSERT_EXIT(mx_program_finish(worker), signal_number == SIGKILL ? -SIGKILL : 0);
}

json_t *mx_worker_row(const char *name)
{
    json_t *rows = mx_at(mx_expect(200, "GET", "/v1/workers", NULL), "workers");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (mx_wire_is(json_array_get(rows, i), "name", name))
            return json_array_get(rows, i);
    }
    return NULL;
}
