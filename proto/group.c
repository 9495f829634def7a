#include "proto/group.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

static GArray *list_members(pid_t leader)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        pid_t process = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (process > 0 && getpgid(process) == leader)
            g_array_append_val(members, process);
    }
    return members;
}

/* The number after `label` in one of a process's files; 0 once the process has gone. */
static int64_t read_figure(pid_t process, const char *file, const char *label)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", process, file);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return 0;
    const char *place = strstr(text, label);
    return place ? g_ascii_strtoll(place + strlen(label), NULL, 10) : 0;
}

static int64_t resident_bytes(pid_t process)
{
    return read_figure(process, "statm", " ") * getpagesize();
}

/* Each page is divided among the processes that share it. */
static int64_t proportional_bytes(pid_t process)
{
    return read_figure(process, "smaps_rollup", "\nPss:") * 1024;
}

bool mx_group_exceeds(pid_t leader, int64_t limit, pid_t *largest_worker, mx_group_peak *peak)
{
    g_autoptr(GArray) members = list_members(leader);

    /* The exact figure walks every page table, so an overestimate that costs nothing goes first.
     * For the peak, it is enough to look again after each tenth of growth. */
    int64_t total = 0;
    for (guint i = 0; i < members->len; i++)
        total += resident_bytes(g_array_index(members, pid_t, i));
    if (total <= limit && total <= peak->resident + peak->resident / 10)
        return false;
    peak->resident = MAX(peak->resident, total);

    int64_t largest = 0;
    total = 0;
    *largest_worker = 0;
    for (guint i = 0; i < members->len; i++) {
        pid_t member = g_array_index(members, pid_t, i);
        int64_t bytes = proportional_bytes(member);
        total += bytes;
        if (member != leader && bytes > largest) {
            largest = bytes;
            *largest_worker = member;
        }
    }
    peak->bytes = MAX(peak->bytes, total);
    return total > limit;
}
