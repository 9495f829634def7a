#include "engine/model/crew.h"

#include <glib.h>
#include <pthread.h>

void mx_crew_run(unsigned count, void *(*work)(void *context), void *context)
{
    g_autofree pthread_t *threads = g_new(pthread_t, count);
    unsigned started = 0;
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, context) == 0)
        started++;
    work(context);
    while (started)
        pthread_join(threads[--started], NULL);
}
