/* The first pass: checks every row, tallies the columns, and cuts the rows into stretches that
 * each become a batch. It goes in rounds, and each round's chunks are examined on all threads.
 */
#pragma once

#include "read-tally.h"

typedef struct
{
  gint64 offset;
  gint64 line;
  guint64 checksum;
  gsize length;
} CsvStretch;

typedef struct
{
  CsvFile *file;
  gint64 batch_rows;
  gint64 resume;     /* rows before this get no stretch */
  gint64 offset;     /* of the first row not yet surveyed */
  gint64 line;       /* on which that row is */
  GArray *stretches; /* CsvStretch, in order; the caller may remove them */
  GArray *signposts; /* CsvStretch: where each chunk starts, until the types are chosen */
  CsvTally *tallies;
  gboolean multiline; /* line ends were seen inside quotes */
  gboolean ends_with_total;

  /* The rows with no values that the text so far ends with. Spreadsheets pad a table with them. */
  gint64 n_empty;
  gint64 first_empty, first_empty_line;
} CsvSurvey;

/* Borrows `file`, which has its layout. */
void csv_survey_init (CsvSurvey *self, CsvFile *file, gint64 batch_rows, gint64 resume);
void csv_survey_clear (CsvSurvey *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsvSurvey, csv_survey_clear)

/* Surveys the rows that start in the next `bytes`, or in one chunk if that is more. */
gboolean csv_survey_round (CsvSurvey *self, gint64 bytes, ItnJob *job, GError **error);
gboolean csv_survey_is_done (const CsvSurvey *self);
/* Where the rows start that only pad the table; 0 if there are none, or that is not known yet. */
gint64 csv_survey_get_padding (const CsvSurvey *self);

/* Gives the file its schema from what was seen so far. Later rounds examine no cells. */
void csv_survey_choose_types (CsvSurvey *self);

guint64 csv_checksum (const char *text, gsize length);
