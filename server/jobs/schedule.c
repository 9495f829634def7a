#include "server/jobs/schedule.h"

#define WATCH_EVERY_MILLISECONDS 20
/* A try goes on for this many times its length, while nobody waits for its slot. */
#define LONGEST_STRETCH 4

struct mx_schedule {
    const mx_settings *settings;
    const mx_runner *runner;
    mx_metrics *metrics;
    mx_lane *threads; /* one for each worker and express slot, so nothing waits there */
    mx_rota *waiting;
    /* Newest first: a small task need not wait for the tries of its own user's batch. */
    mx_rota *untried;
    unsigned working;
    GPtrArray *trying;
    uv_timer_t watch;
    bool is_paused;
};

static void run_turn(int cancel, void *context)
{
    mx_turn *turn = context;
    turn->ran_to_end = turn->schedule->runner->run(cancel, turn->context);
}

static void run_returned(bool ran, void *context);

static void start_run(mx_turn *turn)
{
    turn->began = g_get_monotonic_time();
    turn->work =
        (mx_work){.run = run_turn, .done = run_returned, .context = turn, .user = turn->user};
    mx_lane_push(turn->schedule->threads, &turn->work);
}

static void leave_express_slot(mx_turn *turn, const char *outcome)
{
    mx_schedule *schedule = turn->schedule;
    turn->is_trying = false;
    g_ptr_array_remove(schedule->trying, turn);
    mx_rota_release(schedule->untried, turn->user);
    mx_metrics_add(schedule->metrics, MX_METRIC_EXPRESS_TRIES, 1, outcome);
}

static void give_worker(mx_turn *turn)
{
    mx_schedule *schedule = turn->schedule;
    schedule->working++;
    turn->has_worker = true;
    mx_rota_remove(schedule->untried, &turn->for_try);
    if (turn->is_trying && turn->is_cut)
        return; /* it starts again once its try has stopped */
    if (turn->is_trying)
        leave_express_slot(turn, "promoted");
    else
        start_run(turn);
    schedule->runner->confirmed(turn->context);
}

static void cut_overdue_tries(uv_timer_t *watch)
{
    mx_schedule *schedule = watch->data;
    bool is_full = schedule->trying->len >= schedule->settings->express_slots;
    for (guint i = 0; i < schedule->trying->len; i++) {
        mx_turn *turn = schedule->trying->pdata[i];
        bool is_wanted = mx_rota_length(schedule->untried, is_full ? NULL : turn->user) > 0;
        double seconds = schedule->settings->express_seconds * (is_wanted ? 1 : LONGEST_STRETCH);
        if ((double)(g_get_monotonic_time() - turn->began) >= seconds * G_USEC_PER_SEC) {
            turn->is_cut = true;
            mx_lane_cancel(&turn->work);
        }
    }
    if (schedule->trying->len == 0)
        uv_timer_stop(watch);
}

static void start_try(mx_turn *turn)
{
    mx_schedule *schedule = turn->schedule;
    turn->is_trying = true;
    g_ptr_array_add(schedule->trying, turn);
    if (!uv_is_active((uv_handle_t *)&schedule->watch))
        uv_timer_start(&schedule->watch, cut_overdue_tries, WATCH_EVERY_MILLISECONDS,
                       WATCH_EVERY_MILLISECONDS);
    start_run(turn);
}

static void dispatch(mx_schedule *schedule)
{
    if (schedule->is_paused)
        return;
    const mx_settings *settings = schedule->settings;
    unsigned share = (unsigned)(settings->max_running ? settings->max_running : settings->workers);
    mx_turn *turn = NULL;
    while (schedule->working < settings->workers && (turn = mx_rota_take(schedule->waiting, share)))
        give_worker(turn);
    /* One slot to a user, so that a batch leaves the others free. */
    while (schedule->trying->len < settings->express_slots &&
           (turn = mx_rota_take(schedule->untried, 1)))
        start_try(turn);
}

static void leave_queues(mx_turn *turn)
{
    mx_rota_remove(turn->schedule->waiting, &turn->for_worker);
    mx_rota_remove(turn->schedule->untried, &turn->for_try);
}

static void end_turn(mx_turn *turn)
{
    leave_queues(turn);
    mx_schedule *schedule = g_steal_pointer(&turn->schedule);
    if (turn->has_worker) {
        schedule->working--;
        mx_rota_release(schedule->waiting, turn->user);
    }
    schedule->runner->ended(turn->context);
}

static void try_returned(mx_turn *turn)
{
    const mx_runner *runner = turn->schedule->runner;
    leave_express_slot(turn, turn->ran_to_end ? "finished" : "cut");
    (turn->ran_to_end ? runner->confirmed : runner->discarded)(turn->context);
    if (turn->ran_to_end || turn->is_withdrawn) {
        end_turn(turn);
    } else if (turn->has_worker) {
        start_run(turn);
        runner->confirmed(turn->context);
    }
}

static void run_returned(G_GNUC_UNUSED bool ran, void *context)
{
    mx_turn *turn = context;
    mx_schedule *schedule = turn->schedule;
    if (turn->is_trying)
        try_returned(turn);
    else
        end_turn(turn);
    dispatch(schedule);
}

void mx_schedule_add(mx_schedule *schedule, mx_turn *turn)
{
    turn->schedule = schedule;
    mx_rota_push(schedule->waiting, turn->user, &turn->for_worker, turn);
    if (turn->may_try)
        mx_rota_push(schedule->untried, turn->user, &turn->for_try, turn);
    dispatch(schedule);
}

void mx_schedule_withdraw(mx_turn *turn)
{
    if (!turn->schedule)
        return;
    turn->is_withdrawn = true;
    leave_queues(turn);
    if (turn->has_worker || turn->is_trying)
        mx_lane_cancel(&turn->work);
    else
        end_turn(turn);
}

void mx_schedule_pause(mx_schedule *schedule, bool is_paused)
{
    schedule->is_paused = is_paused;
    dispatch(schedule);
}

unsigned mx_schedule_working(const mx_schedule *schedule)
{
    return schedule->working;
}

unsigned mx_schedule_waiting(const mx_schedule *schedule, const char *user)
{
    return mx_rota_length(schedule->waiting, user);
}

unsigned mx_schedule_position(mx_schedule *schedule, const char *user, const mx_turn *turn)
{
    if (turn && !turn->for_worker.place)
        return 0;
    return mx_rota_position(schedule->waiting, user, turn ? &turn->for_worker : NULL);
}

mx_schedule *mx_schedule_new(uv_loop_t *loop, const mx_settings *settings, const mx_runner *runner,
                             mx_metrics *metrics)
{
    mx_lane *threads =
        mx_lane_new(loop, (unsigned)(settings->workers + settings->express_slots), 0);
    if (!threads)
        return NULL;
    mx_schedule *schedule = g_new(mx_schedule, 1);
    *schedule = (mx_schedule){.settings = settings,
                              .runner = runner,
                              .metrics = metrics,
                              .threads = threads,
                              .waiting = mx_rota_new(false),
                              .untried = mx_rota_new(true),
                              .trying = g_ptr_array_new(),
                              .is_paused = true};
    uv_timer_init(loop, &schedule->watch);
    schedule->watch.data = schedule;
    return schedule;
}

static void release(uv_handle_t *watch)
{
    g_free(watch->data);
}

void mx_schedule_free(mx_schedule *schedule)
{
    if (!schedule)
        return;
    mx_lane_free(schedule->threads);
    mx_rota_free(schedule->waiting);
    mx_rota_free(schedule->untried);
    g_ptr_array_unref(schedule->trying);
    uv_close((uv_handle_t *)&schedule->watch, release);
}
