/* Reading CSV. A reader first surveys a file, to find the types that all of it needs and to cut it
 * into pieces. It then hands out the pieces in order, and each becomes a batch.
 *
 * One thread at a time may use a reader. Any thread may parse a piece, even after its reader is
 * gone. Messages name the properties of Read CSV.
 */
#pragma once

#include <itinera/base/job.h>
#include <itinera/table/batch.h>

G_BEGIN_DECLS

#define ITN_CSV_MAX_COLUMNS 50000
#define ITN_CSV_MAX_ROW_BYTES ((gsize) 16 * 1024 * 1024)

/* Rows of bare separators. */
typedef enum
{
  ITN_CSV_EMPTY_ROWS_AUTO, /* missing values, but left out at the end of the file */
  ITN_CSV_EMPTY_ROWS_KEEP,
  ITN_CSV_EMPTY_ROWS_DROP,
} ItnCsvEmptyRows;

typedef enum
{
  ITN_CSV_SEPARATOR_AUTO,
  ITN_CSV_SEPARATOR_COMMA,
  ITN_CSV_SEPARATOR_SEMICOLON,
  ITN_CSV_SEPARATOR_TAB,
  ITN_CSV_SEPARATOR_BAR,
} ItnCsvSeparator;

typedef enum
{
  ITN_CSV_HEADER_AUTO,
  ITN_CSV_HEADER_YES,
  ITN_CSV_HEADER_NO,
} ItnCsvHeader;

typedef enum
{
  ITN_CSV_DECIMAL_AUTO,
  ITN_CSV_DECIMAL_POINT,
  ITN_CSV_DECIMAL_COMMA,
} ItnCsvDecimal;

typedef enum
{
  ITN_CSV_DATES_AUTO,
  ITN_CSV_DATES_DAY_FIRST,
  ITN_CSV_DATES_MONTH_FIRST,
} ItnCsvDateOrder;

/* All zeros are the defaults. */
typedef struct
{
  ItnCsvSeparator separator;
  ItnCsvHeader header;
  gint64 header_rows;  /* rows that are joined into the names */
  gint64 skip;         /* lines above the table */
  gboolean exact_skip; /* no further lines are skipped as titles */
  gint64 skip_footer;  /* lines below the table */
  ItnCsvDecimal decimal;
  ItnCsvDateOrder date_order;
  GStrv names;          /* unless NULL or empty, one for each column, in place of a header's */
  GStrv types;          /* column, type, column, type; the column "*" is all others */
  GStrv missing;        /* marks for every column */
  GStrv column_missing; /* column, mark, column, mark */
  char *encoding;
  gboolean keep_padding;
  int empty_rows; /* ItnCsvEmptyRows */
  gboolean fill_short_rows;
  GStrv columns; /* unless NULL, other columns are neither examined nor parsed */
} ItnCsvOptions;

typedef struct _ItnCsvReader ItnCsvReader;
typedef struct _ItnCsvPiece ItnCsvPiece;

typedef enum
{
  ITN_CSV_FAILED, /* equals FALSE; the error is set */
  ITN_CSV_PIECE,  /* here is the next piece */
  ITN_CSV_BUSY,   /* call again */
  ITN_CSV_WAIT,   /* call again when itn_csv_reader_get_fd() can be read */
  ITN_CSV_END,
} ItnCsvStep;

/* Opens `path`, where "-" is standard input, and reads nothing yet. Copies `options`. */
ItnCsvReader *itn_csv_reader_new (const char *path,
                                  const ItnCsvOptions *options,
                                  gint64 batch_rows,
                                  GError **error);
void itn_csv_reader_free (ItnCsvReader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnCsvReader, itn_csv_reader_free)

/* Works for a short time and never blocks on a pipe. At least one piece comes before the end. */
ItnCsvStep
itn_csv_reader_step (ItnCsvReader *self, ItnJob *job, ItnCsvPiece **piece, GError **error);

int itn_csv_reader_get_fd (ItnCsvReader *self);
/* From 0 to 1; negative for a pipe. */
double itn_csv_reader_get_progress (ItnCsvReader *self);
/* The next decision that the user should know of, or NULL. The caller frees it. */
char *itn_csv_reader_pop_notice (ItnCsvReader *self);

/* The place after the last piece handed out; 0 before the first. */
gint64 itn_csv_reader_tell (ItnCsvReader *self);
/* Before the first step: leaves out the rows before a place that a reader of the same file with
 * the same options told. Fails for a pipe. */
gboolean itn_csv_reader_seek (ItnCsvReader *self, gint64 place, GError **error);

ItnBatch *itn_csv_piece_parse (const ItnCsvPiece *self, GError **error);
void itn_csv_piece_free (ItnCsvPiece *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnCsvPiece, itn_csv_piece_free)

/* The columns that the start of a regular file shows; later rows may widen a type. Columns whose
 * type it does not show are left out, and then `partial` is set. Gives NULL and no error for a
 * pipe, which it leaves alone. */
ItnSchema *
itn_csv_glance (const char *path, const ItnCsvOptions *options, gboolean *partial, GError **error);

G_END_DECLS
