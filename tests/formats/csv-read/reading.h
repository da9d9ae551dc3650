/* Driving a CSV reader to its end without the engine. */
#pragma once

#include <itinera/formats/csv-read.h>
#include <itinera/table/table.h>

#include "support/files.h"
#include "support/tables.h"

#define WORDS(...) ((char *[]){ __VA_ARGS__, NULL })

typedef struct
{
  ItnTable *table; /* NULL after an error */
  GError *error;
  GString *notices; /* a line each */
} Reading;

void reading_clear (Reading *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

Reading read_rest (ItnCsvReader *reader);
Reading read_path (const char *path, ItnCsvOptions options, gint64 batch_rows);
/* Writes `contents` to data.csv first. */
Reading read_text (const char *contents, ItnCsvOptions options);

/* `start`, then `line` as often as `count` says, then `end`. */
char *repeat_lines (const char *start, const char *line, guint count, const char *end);

ItnType get_type (const Reading *self, const char *column);
double sum_column (const Reading *self, const char *column);
gint64 count_missing (const Reading *self, const char *column);
/* The caller frees it. */
char *get_cell (const Reading *self, const char *column, gint64 row);

#define assert_cell(reading, column, row, expected)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *cell_text = get_cell (reading, column, row);                                  \
    g_assert_cmpstr (cell_text, ==, expected);                                                     \
  }                                                                                                \
  G_STMT_END

void add_spelling_tests (void);
void add_large_tests (void);
void add_scanner_tests (void);
void add_public_tests (void);
