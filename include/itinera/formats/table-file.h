/* The native table file, which keeps every type and value exactly. It is written and read a few
 * megabytes at a time. One thread at a time may use a writer or a reader.
 */
#pragma once

#include <itinera/base/output.h>
#include <itinera/table/table.h>

G_BEGIN_DECLS

typedef struct _ItnTableWriter ItnTableWriter;

ItnTableWriter *itn_table_writer_new (void);
void itn_table_writer_free (ItnTableWriter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnTableWriter, itn_table_writer_free)

/* The first batch settles the columns. Those of later ones are matched to them by name. */
gboolean
itn_table_writer_write (ItnTableWriter *self, ItnOutput *output, ItnBatch *batch, GError **error);
/* Without this, the file is one that was cut short. */
gboolean itn_table_writer_finish (ItnTableWriter *self, ItnOutput *output, GError **error);

/* The state encoding. The variant is floating. */
#define ITN_TABLE_WRITER_FORMAT "(tmv)"
GVariant *itn_table_writer_encode (ItnTableWriter *self);
ItnTableWriter *itn_table_writer_decode (GVariant *state, GError **error);

typedef struct _ItnTableReader ItnTableReader;

/* Where a reader is in its file. Zeros are the start. */
typedef struct
{
  gint64 offset;
  guint64 record;
} ItnTablePlace;

/* Rows that are read but not yet decoded. Any thread may decode them. */
typedef struct _ItnTablePiece ItnTablePiece;

/* Reads only the columns. */
ItnTableReader *itn_table_reader_new (const char *path, GError **error);
void itn_table_reader_free (ItnTableReader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnTableReader, itn_table_reader_free)

ItnSchema *itn_table_reader_get_schema (ItnTableReader *self);
/* Reads at `place`, and moves that on. `piece` gets NULL at the end. There is at least one. */
gboolean itn_table_reader_read (ItnTableReader *self,
                                ItnTablePlace *place,
                                ItnTablePiece **piece,
                                GError **error);
/* From 0 to 1. */
double itn_table_reader_get_progress (ItnTableReader *self, const ItnTablePlace *place);

ItnTable *itn_table_piece_decode (ItnTablePiece *self, GError **error);
void itn_table_piece_free (ItnTablePiece *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnTablePiece, itn_table_piece_free)

G_END_DECLS
