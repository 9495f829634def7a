#include "server/store/schema.h"

#include <stddef.h>

/* Append only: a database's schema version is the number of these that it has had. */
const char *const mx_schema_migrations[] = {
    "CREATE TABLE jobs ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  id TEXT NOT NULL UNIQUE,"
    "  status TEXT NOT NULL,"
    "  options TEXT NOT NULL,"
    "  queries TEXT NOT NULL,"
    "  created TEXT NOT NULL,"
    "  started TEXT,"
    "  finished TEXT,"
    "  error TEXT);"
    "CREATE INDEX open_jobs ON jobs (serial) WHERE finished IS NULL;"
    "CREATE TABLE events ("
    "  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,"
    "  id INTEGER NOT NULL,"
    "  kind TEXT NOT NULL,"
    "  result INTEGER,"
    "  data TEXT NOT NULL,"
    "  PRIMARY KEY (job, id));"
    "CREATE UNIQUE INDEX results ON events (job, result) WHERE result IS NOT NULL;"
    "CREATE UNIQUE INDEX warnings ON events (job, data) WHERE kind = 'warning';",

    /* '' owns the jobs from before the first token. */
    "ALTER TABLE jobs ADD COLUMN owner TEXT NOT NULL DEFAULT '';"
    "CREATE INDEX owners ON jobs (owner, serial);",

    /* `attempts` counts the runs that no clean stop ended. `build` is set only on a job that the
     * cache may reuse. An event with a `place` has its data there in the job's file of results. */
    "ALTER TABLE jobs ADD COLUMN attempts INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE jobs ADD COLUMN cache_key TEXT;"
    "ALTER TABLE jobs ADD COLUMN build TEXT;"
    "ALTER TABLE jobs ADD COLUMN cached INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE jobs ADD COLUMN usage TEXT;"
    "ALTER TABLE jobs ADD COLUMN versions TEXT;"
    "ALTER TABLE events ADD COLUMN decided INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE events ADD COLUMN place INTEGER;"
    "ALTER TABLE events ADD COLUMN length INTEGER;"
    "CREATE INDEX cache ON jobs (cache_key, build, owner) WHERE build IS NOT NULL;"
    "CREATE INDEX ages ON jobs (finished) WHERE finished IS NOT NULL;",
    NULL,
};
