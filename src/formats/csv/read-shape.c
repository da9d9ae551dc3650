#include "read-shape.h"

#include "read-values.h"

#define MAX_TITLES 50
#define LINES_COMPARED 20

typedef enum
{
  KIND_NONE, /* nothing, or a mark such as NA or ? */
  KIND_WORDS,
  KIND_NUMBER,
  KIND_YEAR,
  KIND_DATE,
  KIND_TRUTH,
  N_KINDS,
} Kind;

static Kind
get_kind (const CsvTokens *tokens, const CsvLine *line, guint column)
{
  if (column >= line->extent)
    return KIND_NONE;

  CsvSpan cell =
      csv_span_bare (csv_tokens_get_field (tokens, tokens->records[line->record] + column));
  CsvValue value;

  if (cell.length == 0 || csv_is_usual_mark (cell) ||
      (cell.length == 1 && strchr ("?-.*", cell.text[0]) != NULL))
    return KIND_NONE;
  if (csv_read_value (cell, CSV_POINT, TRUE, &value) ||
      csv_read_value (cell, CSV_COMMA, TRUE, &value))
    return !(value.traits & CSV_FINITE)                                        ? KIND_NONE
           : cell.length == 4 && value.integer >= 1800 && value.integer < 2200 ? KIND_YEAR
                                                                               : KIND_NUMBER;
  if (csv_read_value (cell, CSV_DAY_FIRST, FALSE, &value) ||
      csv_read_value (cell, CSV_MONTH_FIRST, FALSE, &value))
    return KIND_DATE;
  return csv_read_value (cell, CSV_TRUTH, FALSE, &value) ? KIND_TRUTH : KIND_WORDS;
}

/* The commonest kind in a column below `line`. */
static Kind
get_kind_below (const CsvShape *self, const CsvTokens *tokens, guint line, guint column)
{
  guint counts[N_KINDS] = { 0 };
  Kind commonest = KIND_NONE;

  for (guint i = line + 1; i < MIN (self->n_lines, line + 1 + LINES_COMPARED); i++)
    counts[get_kind (tokens, &self->lines[i], column)]++;
  counts[KIND_NONE] = 0;
  for (Kind kind = KIND_WORDS; kind < N_KINDS; kind++)
    if (counts[kind] > 0 && counts[kind] >= counts[commonest])
      commonest = kind;
  return commonest;
}

CsvLook
csv_shape_judge_line (const CsvShape *self, const CsvTokens *tokens, guint line)
{
  guint alike = 0, unlike = 0, years = 0, words = 0;

  for (guint column = 0; column < self->lines[line].extent; column++)
    {
      Kind kind = get_kind (tokens, &self->lines[line], column);
      Kind below = get_kind_below (self, tokens, line, column);

      if (kind == KIND_NONE)
        continue;
      if (kind == KIND_WORDS)
        {
          words++;
          unlike += below > KIND_WORDS;
        }
      else if (kind == KIND_YEAR && below != KIND_YEAR)
        years++;
      else if (kind == below || below == KIND_NONE || (kind == KIND_NUMBER && below == KIND_YEAR))
        alike++;
      else
        unlike++;
    }

  if (alike > 0)
    return unlike > 0 || (words > 0 && line + 1 == self->n_lines) ? CSV_LOOKS_LIKE_BOTH
                                                                  : CSV_LOOKS_LIKE_DATA;
  /* Years over numbers name the columns of a wide table, but one alone may be just a number. */
  return years == 1 && unlike == 0 ? CSV_LOOKS_LIKE_BOTH : CSV_LOOKS_LIKE_HEADER;
}

static void
list_lines (CsvShape *self, const CsvTokens *tokens)
{
  gboolean after_blank = FALSE;

  self->n_lines = 0;
  for (guint32 record = 0; record < tokens->n_records && self->n_lines < CSV_SHAPE_RECORDS;
       record++)
    {
      guint32 first = tokens->records[record];
      guint32 width = csv_tokens_get_width (tokens, record);
      guint32 extent = width;

      while (extent > 0 &&
             csv_span_bare (csv_tokens_get_field (tokens, first + extent - 1)).length == 0)
        extent--;
      if (extent > 0)
        self->lines[self->n_lines++] = (CsvLine){ record, width, extent, after_blank };
      after_blank = extent == 0;
    }
}

static int
compare_extents (const void *one, const void *other)
{
  return (int) *(const guint32 *) one - (int) *(const guint32 *) other;
}

/* The upper quartile in the later half, which neither titles nor a few odd rows move. */
static guint32
get_usual_extent (const CsvShape *self)
{
  guint32 extents[CSV_SHAPE_RECORDS];
  guint count = 0;

  for (guint i = self->n_lines / 2; i < self->n_lines; i++)
    extents[count++] = self->lines[i].extent;
  qsort (extents, count, sizeof *extents, compare_extents);
  return extents[count * 3 / 4];
}

/* Titles are far narrower than the table, or narrower and set off from it by an empty line. */
static guint
count_titles (const CsvShape *self, const CsvTokens *tokens)
{
  guint32 usual = get_usual_extent (self);
  guint32 widest = 0;
  guint titles = 0;

  for (guint i = 0; i + 1 < self->n_lines && i <= MAX_TITLES && widest < usual; i++)
    {
      const CsvLine *line = &self->lines[i];

      if (line->extent > widest && (line->after_blank || widest * 2 <= usual))
        titles = i;
      widest = MAX (widest, line->extent);
    }

  const CsvLine *first = &self->lines[titles];
  if (first->extent * 2 <= usual)
    return 0;
  /* Otherwise the supposed title may be a header with too few names, which is a fault to report. */
  return first->after_blank || csv_shape_judge_line (self, tokens, titles) != CSV_LOOKS_LIKE_DATA
             ? titles
             : 0;
}

void
csv_shape_find (CsvShape *self, const CsvTokens *tokens, gboolean allow_titles)
{
  list_lines (self, tokens);
  self->n_titles = allow_titles && self->n_lines > 0 ? count_titles (self, tokens) : 0;
}

double
csv_shape_score (const CsvShape *self)
{
  if (self->n_lines == 0 || self->lines[self->n_titles].width < 2)
    return 0;

  const CsvLine *first = &self->lines[self->n_titles];
  guint fitting = 0;
  for (guint i = self->n_titles; i < self->n_lines; i++)
    fitting +=
        self->lines[i].width >= MAX (first->extent, 2) && self->lines[i].extent <= first->width;
  return (double) fitting / self->n_lines;
}
