/* Judging from the first records of a file where its table starts, and whether with a header. */
#pragma once

#include "read-tokens.h"

#define CSV_SHAPE_RECORDS 200

/* A record that holds something. */
typedef struct
{
  guint32 record;
  guint32 width;
  guint32 extent;       /* the width without empty fields at the end */
  gboolean after_blank; /* an empty record comes before it */
} CsvLine;

typedef struct
{
  CsvLine lines[CSV_SHAPE_RECORDS];
  guint n_lines;
  guint n_titles; /* lines above the table */
} CsvShape;

void csv_shape_find (CsvShape *self, const CsvTokens *tokens, gboolean allow_titles);

/* How well the separator that split the records makes a table of them, from 0 to 1. */
double csv_shape_score (const CsvShape *self);

typedef enum
{
  CSV_LOOKS_LIKE_DATA,
  CSV_LOOKS_LIKE_BOTH, /* more like a header, though some of it could be data */
  CSV_LOOKS_LIKE_HEADER,
} CsvLook;

CsvLook csv_shape_judge_line (const CsvShape *self, const CsvTokens *tokens, guint line);
