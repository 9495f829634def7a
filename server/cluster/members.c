#include "server/cluster/members.h"

#include "proto/wire.h"
#include "server/cluster/protocol.h"
#include "server/log.h"

/* How long a lost worker stays in the list, for its operator to see. */
#define REMEMBER_MILLISECONDS (24L * 3600 * 1000)
#define MOST_SLOTS 1000

void mx_members_init(mx_members *members, const char *version)
{
    *members = (mx_members){.by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                            .version = version};
}

void mx_members_clear(mx_members *members)
{
    g_hash_table_destroy(members->by_id);
}

static void log_change(const mx_member *member, const char *status)
{
    mx_log("worker", json_pack("{s:s, s:s, s:s, s:i}", "worker", member->name, "id", member->id,
                               "status", status, "slots", (int)member->slots));
}

static void lose(mx_members *members, mx_member *member, const char *status)
{
    if (member->is_lost)
        return;
    member->is_lost = true;
    members->slots -= member->slots;
    members->express_slots -= member->express_slots;
    log_change(member, status);
}

static gboolean is_lost_namesake(G_GNUC_UNUSED void *id, void *value, void *name)
{
    const mx_member *member = value;
    return member->is_lost && member->name == name;
}

static mx_member *join(mx_members *members, const json_t *beat)
{
    g_autofree char *versions = mx_wire_dump(json_object_get(beat, "versions"));
    mx_member *member = g_new(mx_member, 1);
    *member = (mx_member){
        .name = g_intern_string(mx_wire_text(beat, "name")),
        .versions = g_intern_string(versions),
        .slots = (unsigned)CLAMP(mx_wire_integer(beat, "slots"), 0, MOST_SLOTS),
        .express_slots = (unsigned)CLAMP(mx_wire_integer(beat, "express_slots"), 0, MOST_SLOTS)};
    g_strlcpy(member->id, mx_wire_text(beat, "worker"), sizeof member->id);
    g_hash_table_foreach_remove(members->by_id, is_lost_namesake, (void *)member->name);
    g_hash_table_replace(members->by_id, member->id, member);
    members->slots += member->slots;
    members->express_slots += member->express_slots;
    log_change(member, "joined");
    return member;
}

static char *objection_to(const mx_members *members, const json_t *beat)
{
    const char *version = mx_wire_text(json_object_get(beat, "versions"), "moxid");
    int64_t protocol = mx_wire_integer(beat, "protocol");
    if (protocol != MX_CLUSTER_PROTOCOL || !g_str_equal(version, members->version))
        return g_strdup_printf("it is moxid %s (protocol %" G_GINT64_FORMAT "), but the daemon is "
                               "moxid %s (protocol %d); install the same version on both",
                               version, protocol, members->version, MX_CLUSTER_PROTOCOL);
    /* It becomes part of a subject. */
    return g_uuid_string_is_valid(mx_wire_text(beat, "worker")) ? NULL
                                                                : g_strdup("its id is no UUID");
}

char *mx_members_hear(mx_members *members, const json_t *beat)
{
    char *objection = objection_to(members, beat);
    if (objection) {
        mx_log("worker", json_pack("{s:s, s:s, s:s}", "worker", mx_wire_text(beat, "name"),
                                   "status", "refused", "detail", objection));
        return objection;
    }
    mx_member *member = g_hash_table_lookup(members->by_id, mx_wire_text(beat, "worker"));
    if (!json_is_true(json_object_get(beat, "leaving"))) {
        if (!member || member->is_lost)
            member = join(members, beat);
        member->last_seen = g_get_real_time();
        member->silence = 0;
    } else if (member) {
        lose(members, member, "left");
        g_hash_table_remove(members->by_id, member->id);
    }
    return NULL;
}

const mx_member *mx_members_find(const mx_members *members, const char *id)
{
    const mx_member *member = g_hash_table_lookup(members->by_id, id);
    return member && !member->is_lost ? member : NULL;
}

void mx_members_age(mx_members *members, int64_t milliseconds, int64_t patience)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, members->by_id);
    for (void *value = NULL; g_hash_table_iter_next(&all, NULL, &value);) {
        mx_member *member = value;
        member->silence += milliseconds;
        if (member->silence >= patience)
            lose(members, member, "lost");
        if (member->silence >= REMEMBER_MILLISECONDS)
            g_hash_table_iter_remove(&all);
    }
}

void mx_members_excuse(mx_members *members)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, members->by_id);
    for (void *value = NULL; g_hash_table_iter_next(&all, NULL, &value);)
        ((mx_member *)value)->silence = 0;
}
