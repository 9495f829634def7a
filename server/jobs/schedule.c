#include "server/jobs/schedule.h"

#define WATCH_EVERY_MILLISECONDS 20
/* A try goes on for this many times its length, while nobody waits for its slot. */
#define LONGEST_STRETCH 4

/* More can be used than there are, when a machine has just gone. */
typedef struct {
    unsigned count[MX_PLACE_COUNT], used[MX_PLACE_COUNT];
} slots;

struct mx_schedule {
    const mx_settings *settings;
    const mx_runner *runner;
    mx_metrics *metrics;
    mx_lane *threads; /* one for each worker and express slot here, so nothing waits there */
    mx_elsewhere elsewhere;
    slots workers, express;
    mx_rota *waiting;
    /* Newest first: a small task need not wait for the tries of its own user's batch. */
    mx_rota *untried;
    GPtrArray *trying;
    uv_timer_t watch;
    bool is_paused;
};

static bool has_room(const slots *kind)
{
    return kind->used[MX_HERE] < kind->count[MX_HERE] ||
           kind->used[MX_ELSEWHERE] < kind->count[MX_ELSEWHERE];
}

static mx_place occupy(slots *kind)
{
    mx_place place = kind->used[MX_HERE] < kind->count[MX_HERE] ? MX_HERE : MX_ELSEWHERE;
    kind->used[place]++;
    return place;
}

static void run_here(int cancel, void *turn)
{
    mx_run_check(((mx_turn *)turn)->run, cancel);
}

static void returned_here(G_GNUC_UNUSED bool ran, void *turn)
{
    mx_schedule_returned(turn);
}

void mx_schedule_taken(mx_turn *turn)
{
    turn->began = g_get_monotonic_time();
    if (!turn->is_trying)
        turn->schedule->runner->confirmed(turn->context);
}

static void start_run(mx_turn *turn, mx_place place)
{
    mx_schedule *schedule = turn->schedule;
    turn->began = 0;
    mx_run_begin(turn->run);
    if (place == MX_ELSEWHERE) {
        turn->lease = schedule->elsewhere.offer(turn, schedule->elsewhere.context);
        return;
    }
    turn->work =
        (mx_work){.run = run_here, .done = returned_here, .context = turn, .user = turn->user};
    mx_lane_push(schedule->threads, &turn->work);
    mx_schedule_taken(turn);
}

static void stop_run(mx_turn *turn)
{
    if (turn->lease)
        turn->schedule->elsewhere.stop(turn->lease);
    else
        mx_lane_cancel(&turn->work);
}

static void cut_try(mx_turn *turn)
{
    turn->is_cut = true;
    stop_run(turn);
}

static void leave_express_slot(mx_turn *turn, const char *outcome)
{
    mx_schedule *schedule = turn->schedule;
    turn->is_trying = false;
    schedule->express.used[turn->try_place]--;
    g_ptr_array_remove(schedule->trying, turn);
    mx_rota_release(schedule->untried, turn->user);
    if (turn->began)
        mx_metrics_add(schedule->metrics, MX_METRIC_EXPRESS_TRIES, 1, outcome);
}

static void give_worker(mx_turn *turn)
{
    mx_schedule *schedule = turn->schedule;
    turn->has_worker = true;
    turn->worker_place = occupy(&schedule->workers);
    mx_rota_remove(schedule->untried, &turn->for_try);
    if (!turn->is_trying) {
        start_run(turn, turn->worker_place);
    } else if (!turn->is_cut && turn->try_place == MX_HERE && turn->worker_place == MX_HERE) {
        leave_express_slot(turn, "promoted");
        schedule->runner->confirmed(turn->context);
    } else {
        cut_try(turn); /* it starts again once its try has stopped */
    }
}

static void cut_overdue_tries(uv_timer_t *watch)
{
    mx_schedule *schedule = watch->data;
    bool is_full = !has_room(&schedule->express);
    for (guint i = 0; i < schedule->trying->len; i++) {
        mx_turn *turn = schedule->trying->pdata[i];
        bool is_wanted = mx_rota_length(schedule->untried, is_full ? NULL : turn->user) > 0;
        double seconds = schedule->settings->express_seconds * (is_wanted ? 1 : LONGEST_STRETCH);
        if (turn->began &&
            (double)(g_get_monotonic_time() - turn->began) >= seconds * G_USEC_PER_SEC)
            cut_try(turn);
    }
    if (schedule->trying->len == 0)
        uv_timer_stop(watch);
}

static void start_try(mx_turn *turn)
{
    mx_schedule *schedule = turn->schedule;
    turn->is_trying = true;
    turn->try_place = occupy(&schedule->express);
    g_ptr_array_add(schedule->trying, turn);
    if (!uv_is_active((uv_handle_t *)&schedule->watch))
        uv_timer_start(&schedule->watch, cut_overdue_tries, WATCH_EVERY_MILLISECONDS,
                       WATCH_EVERY_MILLISECONDS);
    start_run(turn, turn->try_place);
}

static void dispatch(mx_schedule *schedule)
{
    if (schedule->is_paused)
        return;
    int64_t most_running = schedule->settings->max_running;
    unsigned share = most_running ? (unsigned)most_running : UINT_MAX;
    mx_turn *turn = NULL;
    while (has_room(&schedule->workers) && (turn = mx_rota_take(schedule->waiting, share)))
        give_worker(turn);
    /* One slot to a user, so that a batch leaves the others free. */
    while (has_room(&schedule->express) && (turn = mx_rota_take(schedule->untried, 1)))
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
        schedule->workers.used[turn->worker_place]--;
        mx_rota_release(schedule->waiting, turn->user);
    }
    schedule->runner->ended(turn->context);
}

static void try_returned(mx_turn *turn)
{
    mx_schedule *schedule = turn->schedule;
    bool is_finished = turn->run->status != MX_CALL_CANCELLED;
    leave_express_slot(turn, is_finished ? "finished" : "cut");
    (is_finished ? schedule->runner->confirmed : schedule->runner->discarded)(turn->context);
    if (is_finished || turn->is_withdrawn)
        end_turn(turn);
    else if (turn->has_worker)
        start_run(turn, turn->worker_place);
    else if (!turn->began)
        mx_rota_push(schedule->untried, turn->user, &turn->for_try, turn, true);
}

void mx_schedule_returned(mx_turn *turn)
{
    mx_schedule *schedule = turn->schedule;
    turn->lease = NULL;
    if (turn->is_trying)
        try_returned(turn);
    else
        end_turn(turn);
    dispatch(schedule);
}

void mx_schedule_add(mx_schedule *schedule, mx_turn *turn)
{
    turn->schedule = schedule;
    mx_rota_push(schedule->waiting, turn->user, &turn->for_worker, turn, turn->goes_first);
    if (turn->may_try)
        mx_rota_push(schedule->untried, turn->user, &turn->for_try, turn, true);
    dispatch(schedule);
}

void mx_schedule_withdraw(mx_turn *turn)
{
    if (!turn->schedule)
        return;
    turn->is_withdrawn = true;
    leave_queues(turn);
    if (turn->has_worker || turn->is_trying)
        stop_run(turn);
    else
        end_turn(turn);
}

void mx_schedule_pause(mx_schedule *schedule, bool is_paused)
{
    schedule->is_paused = is_paused;
    dispatch(schedule);
}

void mx_schedule_extend(mx_schedule *schedule, const mx_elsewhere *elsewhere)
{
    schedule->elsewhere = *elsewhere;
    schedule->workers.count[MX_ELSEWHERE] = elsewhere->slots;
    schedule->express.count[MX_ELSEWHERE] = elsewhere->express_slots;
    dispatch(schedule);
}

unsigned mx_schedule_working(const mx_schedule *schedule, mx_place place)
{
    return schedule->workers.used[place];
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
    unsigned workers = (unsigned)settings->workers, express = (unsigned)settings->express_slots;
    mx_lane *threads = mx_lane_new(loop, workers + express, 0);
    if (!threads)
        return NULL;
    mx_schedule *schedule = g_new(mx_schedule, 1);
    *schedule = (mx_schedule){.settings = settings,
                              .runner = runner,
                              .metrics = metrics,
                              .threads = threads,
                              .workers.count[MX_HERE] = workers,
                              .express.count[MX_HERE] = express,
                              .waiting = mx_rota_new(),
                              .untried = mx_rota_new(),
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
