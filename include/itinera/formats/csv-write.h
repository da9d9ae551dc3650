/* Writing CSV: UTF-8 with a header, ISO dates, the shortest digits that read back exactly, and an
 * empty field for a missing value. Any thread may format a batch. One thread at a time may use a
 * writer, which puts the batches in order under their file's header.
 */
#pragma once

#include <itinera/base/output.h>
#include <itinera/formats/csv-read.h>

G_BEGIN_DECLS

/* All zeros are the defaults. */
typedef struct
{
  ItnCsvSeparator separator; /* automatic: an appended file's own; else tab for .tsv; else comma */
  gboolean guard_formulas;   /* an apostrophe goes before text that a spreadsheet would evaluate */
} ItnCsvWriteOptions;

/* A batch, formatted ahead for the file at `path`. */
typedef struct _ItnCsvText ItnCsvText;

ItnCsvText *itn_csv_text_new (ItnBatch *batch, const char *path, const ItnCsvWriteOptions *options);
void itn_csv_text_free (ItnCsvText *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnCsvText, itn_csv_text_free)

/* Remembers the header of each file that it has written to. */
typedef struct _ItnCsvWriter ItnCsvWriter;

ItnCsvWriter *itn_csv_writer_new (void);
void itn_csv_writer_free (ItnCsvWriter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnCsvWriter, itn_csv_writer_free)

/* Writes the rows, after a header if the file has none. Columns are matched to the header by name:
 * one that the batch lacks is left empty, and one that the header lacks is an error. */
gboolean itn_csv_writer_write (ItnCsvWriter *self,
                               ItnOutput *output,
                               ItnOutputMode mode,
                               const ItnCsvText *text,
                               GError **error);

/* The state encoding. The variant is floating. Decoding trusts nothing. */
#define ITN_CSV_WRITER_FORMAT "a(ayasybb)"
GVariant *itn_csv_writer_encode (ItnCsvWriter *self);
ItnCsvWriter *itn_csv_writer_decode (GVariant *state, GError **error);

G_END_DECLS
