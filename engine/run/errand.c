#include "engine/run/errand.h"

#include "engine/run/events.h"
#include "engine/run/worker.h"

#include <poll.h>

typedef struct {
    mx_errand *errand;
    const void *context;
} order;

static void work(void *context, int pipe)
{
    const order *own = context;
    json_t *answer = own->errand(own->context);
    if (answer)
        mx_send(pipe, answer);
}

json_t *mx_errand_run(mx_errand *errand, const void *context, int64_t deadline, bool *was_cut_short)
{
    mx_worker worker = {0};
    json_t *answer = NULL;
    *was_cut_short = false;
    for (bool is_alive = mx_worker_start(&worker, work, &(order){errand, context});
         is_alive && !answer && !*was_cut_short; answer = mx_worker_message(&worker)) {
        int64_t left = deadline - g_get_monotonic_time();
        struct pollfd pipe = {worker.pipe, POLLIN, 0};
        if (left <= 0)
            *was_cut_short = true;
        else if (poll(&pipe, 1, (int)MIN(left / 1000 + 1, INT_MAX)) > 0)
            is_alive = mx_worker_read(&worker);
    }
    mx_worker_stop(&worker);
    return answer;
}
