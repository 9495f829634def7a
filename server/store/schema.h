/* The tables of jobs and events, and pieces of SQL that records.c and views.c share. */
#ifndef MX_SERVER_STORE_SCHEMA_H
#define MX_SERVER_STORE_SCHEMA_H

/* For mx_db_open. */
extern const char *const mx_schema_migrations[];

#define MX_SQL_SERIAL_OF_ID "(SELECT serial FROM jobs WHERE id = ?1)"

/* Arguments of json_object. The place in the queue is not stored, so it is added separately. */
#define MX_SQL_SUMMARY_FIELDS                                                                      \
    "'id', id, 'status', status, 'name', options ->> 'name', 'owner', nullif(owner, ''),"          \
    " 'options', json(options), 'queries', json_array_length(queries), 'created', created,"        \
    " 'started', started, 'finished', finished, 'error', json(error),"                             \
    " 'cached', json(iif(cached, 'true', 'false')), 'usage', json(usage),"                         \
    " 'versions', json(versions)"

/* ?2 is the job's place in the queue. */
#define MX_SQL_SUMMARY                                                                             \
    "json_object(" MX_SQL_SUMMARY_FIELDS ", 'position', iif(status = 'queued', max(?2, 1), NULL))"

#endif
