#include "server/jobs/lane.h"

#include <sys/eventfd.h>
#include <unistd.h>

typedef struct mx_lane_slot {
    mx_work *work; /* NULL when free */
    uv_work_t item;
    int cancel;
} lane_slot;

struct mx_lane {
    uv_loop_t *loop;
    lane_slot *slots;
    unsigned slot_count, spare, running;
    mx_rota *waiting;
    bool closed;
};

mx_lane *mx_lane_new(uv_loop_t *loop, unsigned slots, unsigned spare)
{
    mx_lane *lane = g_new0(mx_lane, 1);
    lane->loop = loop;
    lane->spare = spare;
    lane->waiting = mx_rota_new();
    lane->slots = g_new0(lane_slot, slots);
    for (; lane->slot_count < slots; lane->slot_count++) {
        lane_slot *slot = &lane->slots[lane->slot_count];
        slot->item.data = slot;
        slot->cancel = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
        if (slot->cancel < 0) {
            mx_lane_free(lane);
            return NULL;
        }
    }
    return lane;
}

void mx_lane_free(mx_lane *lane)
{
    if (!lane)
        return;
    for (unsigned i = 0; i < lane->slot_count; i++)
        close(lane->slots[i].cancel);
    mx_rota_free(lane->waiting);
    g_free(lane->slots);
    g_free(lane);
}

static void run_on_pool(uv_work_t *item)
{
    lane_slot *slot = item->data;
    slot->work->run(slot->cancel, slot->work->context);
}

static void leave_slot(uv_work_t *item, int status);

static void fill_slots(mx_lane *lane)
{
    for (unsigned i = 0; i < lane->slot_count; i++) {
        lane_slot *slot = &lane->slots[i];
        if (slot->work)
            continue;
        bool is_spare = lane->slot_count - lane->running <= lane->spare;
        slot->work = mx_rota_take(lane->waiting, is_spare ? 1 : UINT_MAX);
        if (!slot->work)
            return;
        slot->work->slot = slot;
        lane->running++;
        uv_queue_work(lane->loop, &slot->item, run_on_pool, leave_slot);
    }
}

static void leave_slot(uv_work_t *item, G_GNUC_UNUSED int status)
{
    lane_slot *slot = item->data;
    mx_work *work = g_steal_pointer(&slot->work);
    mx_lane *lane = g_steal_pointer(&work->lane);
    work->slot = NULL;
    lane->running--;
    mx_rota_release(lane->waiting, work->user);
    /* A cancel of this work must not reach the next. */
    eventfd_t cancels = 0;
    eventfd_read(slot->cancel, &cancels);
    work->done(true, work->context);
    fill_slots(lane);
}

void mx_lane_push(mx_lane *lane, mx_work *work)
{
    if (lane->closed) {
        work->done(false, work->context);
        return;
    }
    work->lane = lane;
    mx_rota_push(lane->waiting, work->user, &work->ticket, work, false);
    fill_slots(lane);
}

void mx_lane_cancel(mx_work *work)
{
    if (work->slot) {
        eventfd_write(work->slot->cancel, 1);
    } else if (work->lane) {
        mx_rota_remove(work->lane->waiting, &work->ticket);
        work->lane = NULL;
        work->done(false, work->context);
    }
}

void mx_lane_close(mx_lane *lane)
{
    lane->closed = true;
    for (mx_work *work; (work = mx_rota_take(lane->waiting, UINT_MAX));)
        mx_lane_cancel(work);
    for (unsigned i = 0; i < lane->slot_count; i++) {
        if (lane->slots[i].work)
            mx_lane_cancel(lane->slots[i].work);
    }
}

bool mx_lane_is_idle(const mx_lane *lane)
{
    return lane->running == 0;
}
