/* What is known of one CSV file: its layout, then its types. The reader and its pieces share it.
 * Once it has a schema, only the reader's notices and the scratch memory change.
 */
#pragma once

#include "read-input.h"
#include "read-values.h"

typedef struct
{
  char *name;
  ItnType declared;     /* 0 unless the user set it */
  GPtrArray *marks;     /* the user's missing marks; NULL if none */
  gboolean typed_marks; /* one of them might pass as a number or a date */
  gboolean unwanted;
  ItnType type;
  guint readings; /* CSV_BITs; where there are two, a cell must mean the same in both */
  guint traits;   /* CsvTraits that the survey saw and accepted; a pipe may bring no riskier ones */
} CsvColumn;

typedef struct
{
  CsvInput *input;
  ItnCsvOptions options;

  char separator;
  gint64 start; /* of the first row */
  gint64 start_line;
  CsvColumn *columns;
  guint n_columns;
  guint n_required;        /* the columns after these have no name, and a row may lack them */
  gboolean multiline;      /* its start has line ends inside quotes */
  gboolean has_empty_text; /* "" is the empty text, because the file quotes only where it must */

  ItnSchema *schema;
  GQueue notices;

  GMutex lock;
  GSList *spare_rows; /* guarded by `lock` */
} CsvFile;

/* Takes `input`. */
CsvFile *csv_file_new (CsvInput *input, const ItnCsvOptions *options);
CsvFile *csv_file_ref (CsvFile *self);
void csv_file_unref (CsvFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsvFile, csv_file_unref)

void csv_file_notice (CsvFile *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Finds the separator, the header and the first row, and makes the columns. */
gboolean csv_file_find_layout (CsvFile *self, GError **error);
/* Makes a column for each name, which may be empty or repeated, and applies the options. */
gboolean csv_file_set_columns (CsvFile *self, const char *const *names, GError **error);

void csv_column_clear (CsvColumn *self);
/* Whether a bare cell is one of the user's missing marks, or the same number as one. */
gboolean csv_column_is_marked (const CsvColumn *self, CsvSpan cell);
