/* What an editor needs to know of the formula language. It all comes from the tables that the
 * parser uses. Texts are valid UTF-8, and places in them count bytes. Any thread may call.
 */
#pragma once

#include <itinera/table/schema.h>

G_BEGIN_DECLS

typedef enum
{
  ITN_SYNTAX_NUMBER,
  ITN_SYNTAX_TEXT,
  ITN_SYNTAX_COLUMN,
  ITN_SYNTAX_FUNCTION,
  ITN_SYNTAX_KEYWORD,
  ITN_SYNTAX_SYMBOL, /* or anything that has no meaning */
} ItnSyntaxKind;

typedef struct
{
  ItnSyntaxKind kind;
  gsize start, end;
  gboolean open; /* its quote is never closed */
} ItnSyntaxSpan;

/* An ItnSyntaxSpan for each part of a formula, which may have faults. */
GArray *itn_syntax_scan (const char *formula);
/* Where the first fault is, or -1. Without a `schema`, or for a column that a `partial` one lacks,
 * only the syntax counts. */
gssize itn_syntax_find_fault (const char *formula, ItnSchema *schema, gboolean partial);

/* Each gives NULL past the last. `usage` is translated, and shows how to call the function. */
const char *itn_syntax_get_keyword (guint index);
const char *itn_syntax_get_function (guint index, const char **usage);

/* A column's name as a formula must spell it: in quotes only where it needs them. */
char *itn_syntax_spell_column (const char *name);

G_END_DECLS
