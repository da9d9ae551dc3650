/* Counting which readings fit a column's cells, and choosing types from the counts. */
#pragma once

#include "read-rows.h"

#define CSV_EXAMPLES 3

/* Where a cell is in the file. Only its start is of interest if it is long. */
typedef struct
{
  guint64 offset : 56;
  guint64 length : 8;
} CsvPlace;

typedef struct
{
  gint64 fits;
  guint traits; /* of the cells that fit */
  guint n_misfits;
  CsvPlace misfits[CSV_EXAMPLES];
} CsvCount;

/* Starts as zeros. */
typedef struct
{
  gint64 values;   /* cells examined that are not missing */
  gint64 measures; /* those of them that are numbers with a unit */
  CsvCount counts[CSV_N_READINGS];
  CsvPlace ambiguous; /* the first cell with two meanings; of no length if there is none */
  gboolean has_marks;
  gboolean abandoned; /* not every cell was examined, as there was plainly text */
} CsvTally;

void csv_tally_examine (CsvTally *self, const CsvRows *rows, guint column);
/* `later` must be of later rows. */
void csv_tally_merge (CsvTally *self, const CsvTally *later);
/* Whether so much is text that there is no more to learn. */
gboolean csv_tally_is_text (const CsvTally *self);

/* Gives a cell's text and line, for a message. The caller frees it. */
typedef char *(*CsvQuoteFunc) (gpointer data, CsvPlace place, gint64 *line);

/* Gives the file its types and schema from a tally for each column, with notices. */
void
csv_file_choose_types (CsvFile *self, const CsvTally *tallies, CsvQuoteFunc quote, gpointer data);
