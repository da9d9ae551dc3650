/* The header of a file that is being written: the one it has, or else a new one. */
#pragma once

#include <itinera/formats/csv-write.h>

#include "write-rows.h"

typedef struct
{
  GStrv names;
  CsvStyle style;
} CsvHeader;

/* Writes a header for `schema`, unless the file is appended to and has one: that one is then read,
 * with the file's style. `separator` is what the user chose. */
CsvHeader *csv_header_settle (ItnOutput *output,
                              ItnOutputMode mode,
                              ItnSchema *schema,
                              const CsvStyle *style,
                              ItnCsvSeparator separator,
                              GError **error);
void csv_header_free (CsvHeader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsvHeader, csv_header_free)
