#include "engine/run/race.h"

#include "engine/run/events.h"
#include "engine/run/worker.h"
#include "proto/protocol.h"
#include "proto/wire.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* In microseconds. Turns start short, so that every engine soon gets a try at an easy query, and
 * grow, so that switching costs little on a hard one. */
enum { FIRST_TURN = 30000, LONGEST_TURN = 200000, PROGRESS_INTERVAL = 250000 };

/* The longest that a result waits for warnings about it. */
enum { ADVICE_MILLISECONDS = 250 };

typedef struct {
    mx_attempt attempt;
    const mx_entrant *entrant;
    mx_worker worker;
    int report_pipe; /* in the worker */
    bool is_chosen, is_over;
    unsigned width; /* the cores that it takes up in this turn */
    double served;  /* time on cores, over its share */
    double seconds; /* for which it has run */
    json_t *claim;  /* while its evidence is being checked */
    json_t *result; /* once it is over */
    int64_t shown_depth, shown_states;
} runner;

typedef struct {
    const mx_race *race;
    runner *runners;
    guint count, next_to_show;
    mx_gauge *gauges;                 /* shared with the workers */
    _Atomic unsigned *threads_in_use; /* likewise, in the same mapping */
    json_t *answer;                   /* borrowed from a runner */
    json_t *failed_induction;
} track;

static void report(void *listener, json_t *message)
{
    mx_send(((runner *)listener)->report_pipe, message);
}

static void work(void *context, int pipe)
{
    runner *self = context;
    self->report_pipe = pipe;
    mx_attempt_run(&self->attempt);
}

static void warn(const track *state, const char *kind, char *message)
{
    state->race->on_warning(state->race->listener, kind, message);
    g_free(message);
}

static void await_advice(const track *state, mx_worker *worker)
{
    json_t *advice = NULL;
    struct pollfd pipe = {worker->pipe, POLLIN, 0};
    mx_worker_pause(worker, false);
    while (!(advice = mx_worker_message(worker)) && poll(&pipe, 1, ADVICE_MILLISECONDS) > 0 &&
           mx_worker_read(worker))
        continue;
    if (advice)
        warn(state, mx_wire_text(advice, "kind"), g_strdup(mx_wire_text(advice, "message")));
    json_decref(advice);
}

static void finish(track *state, runner *self, json_t *result)
{
    self->result = result;
    self->is_over = true;
    if (json_object_del(result, "advice_follows") == 0)
        await_advice(state, &self->worker);
    mx_worker_stop(&self->worker);
    if (json_object_get(result, "rejected"))
        warn(state, "rejected_evidence",
             g_strdup_printf("%s answered %s, but its evidence was rejected: %s",
                             self->entrant->engine, mx_wire_text(result, "rejected"),
                             mx_wire_text(result, "detail")));
    json_object_del(result, "rejected");
    if (!mx_wire_is(result, "verdict", "unknown") || json_object_get(result, "is_hopeless")) {
        json_object_set_new(result, "engine", json_string(self->entrant->engine));
        state->answer = result;
    }
}

static void note_death(track *state, runner *self)
{
    int status = mx_worker_stop(&self->worker), signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    bool is_memory = signal == MX_SIGNAL_OUT_OF_MEMORY;
    char *detail = g_strdup_printf("%s %s%s", self->entrant->engine,
                                   is_memory ? "was stopped at the memory limit" : "crashed: ",
                                   is_memory ? ""
                                   : signal  ? g_strsignal(signal)
                                             : "it ended without an answer");
    json_t *result = mx_unknown(self->claim ? "unchecked"
                                : is_memory ? "memory"
                                            : "crashed",
                                detail);
    if (self->claim)
        json_object_update(result, self->claim);
    warn(state, is_memory ? "memory" : "crashed", detail);
    finish(state, self, result);
}

static void listen_to(track *state, runner *self)
{
    if (!mx_worker_read(&self->worker)) {
        note_death(state, self);
        return;
    }
    for (json_t *message; !self->is_over && (message = mx_worker_message(&self->worker));) {
        if (json_object_get(message, "verdict")) {
            finish(state, self, message);
        } else if (json_object_get(message, "deed")) {
            state->race->on_deed(state->race->listener, self->entrant->engine,
                                 json_object_get(message, "deed"));
            json_decref(message);
        } else {
            json_t **kept =
                json_object_get(message, "claimed") ? &self->claim : &state->failed_induction;
            json_decref(*kept);
            *kept = message;
            if (json_is_null(json_object_get(message, "claimed")))
                g_clear_pointer(kept, json_decref);
        }
    }
}

/* Of those that fit, a check of evidence goes first, since it is likely to end the race; then
 * whoever has had least. */
static runner *most_deserving(const track *state, unsigned free_cores)
{
    runner *best = NULL;
    for (runner *self = state->runners; self < state->runners + state->count; self++)
        if (!self->is_over && !self->is_chosen && self->width <= free_cores &&
            (!best ||
             (!self->claim != !best->claim ? self->claim != NULL : self->served < best->served)))
            best = self;
    return best;
}

/* Gives the cores out. False if every runner is over. */
static bool assign_cores(track *state)
{
    bool any = false;
    for (guint i = 0; i < state->count; i++) {
        state->runners[i].is_chosen = false;
        state->runners[i].width = CLAMP(state->threads_in_use[i], 1, state->race->cores);
    }
    runner *self = NULL;
    for (unsigned free_cores = state->race->cores; (self = most_deserving(state, free_cores));) {
        if (!self->worker.pid && !mx_worker_start(&self->worker, work, self)) {
            g_autofree char *detail =
                g_strdup_printf("cannot start %s: %s", self->entrant->engine, g_strerror(errno));
            finish(state, self, mx_unknown("crashed", detail));
            continue;
        }
        self->is_chosen = any = true;
        free_cores -= self->width;
    }
    for (guint i = 0; i < state->count; i++)
        mx_worker_pause(&state->runners[i].worker, !state->runners[i].is_chosen);
    return any;
}

static int64_t safe_depth(const track *state)
{
    int64_t depth = -1;
    for (guint i = 0; i < state->count; i++)
        depth = MAX(depth, state->gauges[i].safe_depth);
    return depth;
}

/* Reports on one engine that has got further, taking them in turn. */
static void show_progress(track *state, int64_t now)
{
    for (guint tried = 0; tried < state->count && now >= *state->race->next_progress; tried++) {
        runner *self = &state->runners[state->next_to_show++ % state->count];
        int64_t depth = MAX(self->attempt.gauge->depth, 0);
        int64_t states = self->attempt.gauge->states;
        if (!self->worker.pid || (depth == self->shown_depth && states == self->shown_states))
            continue;
        self->shown_depth = depth;
        self->shown_states = states;
        json_t *progress =
            json_pack("{s:s, s:I, s:I}", "engine", self->entrant->engine, "depth",
                      (json_int_t)depth, "safe_depth", (json_int_t)safe_depth(state));
        if (states >= 0) {
            double seconds = MAX(self->seconds, 1e-6);
            json_object_set_new(progress, "states", json_integer(states));
            json_object_set_new(progress, "states_per_second",
                                json_integer((json_int_t)MIN((double)states / seconds, 1e18)));
        }
        state->race->on_progress(state->race->listener, progress);
        *state->race->next_progress = now + PROGRESS_INTERVAL;
    }
}

/* Waits until the end of the turn, or for a worker to say something. */
static void take_turn(track *state, int64_t from, int64_t until)
{
    g_autofree struct pollfd *pipes = g_new(struct pollfd, state->count);
    for (guint i = 0; i < state->count; i++)
        pipes[i] = (struct pollfd){
            state->runners[i].worker.pid ? state->runners[i].worker.pipe : -1, POLLIN, 0};
    int ready = poll(pipes, state->count, (int)((until - from + 999) / 1000));
    double elapsed = (double)(g_get_monotonic_time() - from);
    for (guint i = 0; i < state->count && !state->answer; i++) {
        runner *self = &state->runners[i];
        if (self->is_chosen) {
            self->served += elapsed * self->width / self->entrant->share;
            self->seconds += elapsed / G_USEC_PER_SEC;
        }
        if (ready > 0 && pipes[i].revents)
            listen_to(state, self);
    }
}

/* The higher, the more it tells the user about why there is no answer. */
static int weight_of(const json_t *unknown)
{
    static const char *const reasons[] = {"unsupported", "incomplete", "crashed",  "memory",
                                          "timeout",     "bound",      "unchecked"};
    int weight = G_N_ELEMENTS(reasons) - 1;
    while (weight > 0 && !mx_wire_is(unknown, "reason", reasons[weight]))
        weight--;
    return weight;
}

static json_t *explain_no_answer(track *state, bool *was_cut_short)
{
    json_t *best = NULL;
    for (runner *self = state->runners; self < state->runners + state->count; self++) {
        if (!self->is_over) {
            *was_cut_short = true;
            self->result =
                self->claim
                    ? mx_unknown("unchecked",
                                 "the time ran out while the evidence was being checked")
                    : mx_unknown("timeout", "the time ran out before any engine had an answer");
            if (self->claim)
                json_object_update(self->result, self->claim);
        }
        if (!best || weight_of(self->result) > weight_of(best))
            best = self->result;
    }
    json_object_set_new(best, "safe_depth", json_integer(safe_depth(state)));
    if (state->failed_induction)
        json_object_update(best, state->failed_induction);
    return best;
}

/* An engine alone has the job's cores, and most of its memory. Beside others, only a protocol is
 * worth its time. */
static mx_means means_of(const mx_race *race)
{
    bool has_company = race->entrants->len > 2;
    return (mx_means){.memory = has_company ? race->memory / 3
                                            : race->memory / 8 * 7 / race->entrants->len,
                      .threads = has_company ? MAX(MIN(race->cores, 2), race->cores / 2)
                                             : MAX(1, race->cores / race->entrants->len),
                      .needs_protocol = has_company};
}

json_t *mx_race_run(const mx_race *race, bool *was_cut_short)
{
    track state = {.race = race, .count = race->entrants->len};
    size_t shared_bytes = state.count * (sizeof *state.gauges + sizeof *state.threads_in_use);
    state.gauges =
        mmap(NULL, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (state.gauges == MAP_FAILED)
        g_error("cannot map memory: %s", g_strerror(errno));
    state.threads_in_use = (void *)(state.gauges + state.count);
    state.runners = g_new0(runner, state.count);
    for (guint i = 0; i < state.count; i++) {
        runner *self = &state.runners[i];
        *self = (runner){.attempt = race->attempt,
                         .entrant = &g_array_index(race->entrants, mx_entrant, i),
                         .shown_depth = -1};
        state.gauges[i].depth = state.gauges[i].safe_depth = state.gauges[i].states = -1;
        self->attempt.run = self->entrant->run;
        self->attempt.counts_rounds = self->entrant->counts_rounds;
        self->attempt.solves_branches = self->entrant->solves_branches;
        self->attempt.means = means_of(race);
        self->attempt.means.threads_in_use = &state.threads_in_use[i];
        self->attempt.peers = state.gauges;
        self->attempt.peer_count = state.count;
        self->attempt.gauge = &state.gauges[i];
        self->attempt.report = report;
        self->attempt.listener = self;
    }
    int64_t start = g_get_monotonic_time();
    for (int64_t now = start; !state.answer && now < race->deadline && assign_cores(&state);
         now = g_get_monotonic_time()) {
        if (race->on_progress)
            show_progress(&state, now);
        int64_t turn = CLAMP((now - start) / 8, FIRST_TURN, LONGEST_TURN);
        take_turn(&state, now, MIN(now + turn, race->deadline));
    }
    *was_cut_short = false;
    json_t *result =
        json_incref(state.answer ? state.answer : explain_no_answer(&state, was_cut_short));
    for (guint i = 0; i < state.count; i++) {
        mx_worker_stop(&state.runners[i].worker);
        json_decref(state.runners[i].claim);
        json_decref(state.runners[i].result);
    }
    g_free(state.runners);
    json_decref(state.failed_induction);
    munmap(state.gauges, shared_bytes);
    return result;
}
