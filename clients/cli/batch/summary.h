/* A batch's scores, written out. `scores` is as mx_scores_add_file fills it. */
#ifndef MX_CLIENTS_CLI_BATCH_SUMMARY_H
#define MX_CLIENTS_CLI_BATCH_SUMMARY_H

#include "clients/cli/batch/score.h"

#include <stdio.h>

typedef void mx_summary_writer(FILE *stream, const mx_plan *plan, const GArray *scores);

/* A row for each query and a column for each engine, and then each engine's totals. */
mx_summary_writer mx_summary_write_table;

/* A row for each query and engine. */
mx_summary_writer mx_summary_write_csv;

/* A test suite for each engine, with a case for each query. */
mx_summary_writer mx_summary_write_junit;

#endif
