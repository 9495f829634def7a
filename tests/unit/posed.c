#include "posed.h"

#include "engine/read/posing.h"

mx_flat *pose(mx_task *task, const char *source, mx_posing posing)
{
    read_task(task, source);
    cr_assert(mx_pose(task, posing, &(mx_posing_fault){0}), "%s", task->fault.message);
    return mx_flat_new(task->script, task->script->queries->pdata[0]);
}

static void gather(void *result, json_t *message)
{
    json_object_update_new(result, message);
}

json_t *run_posed(const char *source, mx_posing posing, mx_attempt attempt)
{
    g_auto(mx_task) task = {0};
    g_autoptr(mx_flat) flat = pose(&task, source, posing);
    json_t *result = json_object();
    attempt.flats = &flat;
    attempt.flat_count = 1;
    attempt.gauge = &(mx_gauge){-1, -1, -1};
    attempt.means = (mx_means){.memory = 1 << 28, .threads = 1};
    attempt.report = gather;
    attempt.listener = result;
    mx_attempt_run(&attempt);
    cr_assert_null(json_object_get(result, "rejected"), "%s in\n%s", mx_wire_text(result, "detail"),
                   source);
    return result;
}

guint32 seeds_to_try(guint32 usual)
{
    const char *wanted = g_getenv("MOXID_TEST_SEEDS");
    return wanted ? (guint32)g_ascii_strtoull(wanted, NULL, 10) : usual;
}
