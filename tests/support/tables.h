/* Tables written as plain text, for tests.
 *
 * Lines end at " / " and cells at ",". The first line gives `name:type` for each column. An empty
 * cell is missing, and '' is the empty text:  "id:integer,tag:text / 1,a / 2, / 3,''"
 */
#pragma once

#include <itinera/table/table.h>

ItnBatch *itn_test_batch (const char *text);
ItnTable *itn_test_table (const char *text);

/* The same notation back. The caller frees it. */
char *itn_test_table_to_text (ItnTable *table);

#define itn_assert_table(table, expected)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *table_text = itn_test_table_to_text (table);                                  \
    g_assert_cmpstr (table_text, ==, expected);                                                    \
  }                                                                                                \
  G_STMT_END
