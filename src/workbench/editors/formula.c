#include "workbench/editors/formula.h"

#include "workbench/editors/offers.h"
#include <glib/gi18n.h>

#define SPAN(spans, i) g_array_index (spans, ItnSyntaxSpan, i)

/* Each ${name}, and as a symbol each $${, which stands for the characters themselves. */
static GArray *
find_references (const char *text)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (ItnSyntaxSpan));

  for (const char *at = text; (at = strstr (at, "${")) != NULL;)
    {
      const char *close = strchr (at, '}');
      gsize start = (gsize) (at - text);
      ItnSyntaxSpan span = { ITN_SYNTAX_PARAMETER, start,
                             close != NULL ? (gsize) (close + 1 - text) : strlen (text),
                             close == NULL };

      if (start > 0 && at[-1] == '$')
        span = (ItnSyntaxSpan){ ITN_SYNTAX_SYMBOL, start - 1, start + 2 };
      g_array_append_val (spans, span);
      at = text + span.end;
    }
  return spans;
}

GArray *
itn_formula_scan (const char *text)
{
  g_autoptr (GArray) references = find_references (text);
  g_autofree char *masked = g_strdup (text);
  GArray *spans;

  for (guint i = 0; i < references->len; i++)
    memset (masked + SPAN (references, i).start, ' ',
            SPAN (references, i).end - SPAN (references, i).start);
  spans = itn_syntax_scan (masked);
  for (guint i = 0; i < references->len; i++)
    if (SPAN (references, i).kind == ITN_SYNTAX_PARAMETER)
      g_array_append_val (spans, SPAN (references, i));
  return spans;
}

/* The length of the first `length` bytes once their parameters are filled in, or -1. */
static gssize
measure_expanded (const char *text, gsize length, ItnParameters *parameters)
{
  g_autofree char *start = g_strndup (text, length);
  g_autofree char *expanded =
      itn_parameters_expand (parameters, start, ITN_PROPERTY_EXPRESSION, "/", NULL);

  return expanded != NULL ? (gssize) strlen (expanded) : -1;
}

/* The part at `offset`; past them all, the last. */
static gboolean
find_part (const char *text, gsize offset, ItnSyntaxSpan *place)
{
  g_autoptr (GArray) spans = itn_formula_scan (text);
  gboolean found = FALSE;

  for (guint i = 0; i < spans->len; i++)
    if (SPAN (spans, i).start <= offset && (!found || SPAN (spans, i).start > place->start))
      {
        *place = SPAN (spans, i);
        found = TRUE;
      }
  return found;
}

gboolean
itn_formula_find_fault (const char *text,
                        ItnParameters *parameters,
                        const ItnPortColumns *columns,
                        ItnSyntaxSpan *place)
{
  g_autoptr (GArray) references = find_references (text);
  g_autofree char *expanded =
      itn_parameters_expand (parameters, text, ITN_PROPERTY_EXPRESSION, "/", NULL);
  gssize fault = G_MAXSSIZE, growth = 0;

  if (expanded != NULL)
    fault = itn_syntax_find_fault (expanded, columns != NULL ? columns->schema : NULL,
                                   columns != NULL && columns->partial);
  if (fault < 0)
    return FALSE;
  for (guint i = 0; i < references->len && (gssize) SPAN (references, i).start <= fault - growth;
       i++)
    {
      gssize end = measure_expanded (text, SPAN (references, i).end, parameters);

      *place = SPAN (references, i);
      if (end < 0 || (expanded != NULL && fault < end))
        return TRUE;
      growth = expanded != NULL ? end - (gssize) place->end : 0;
    }
  return find_part (text, (gsize) (fault - growth), place);
}

char *
itn_formula_find_word (const char *text, gsize cursor, ItnSyntaxSpan *word)
{
  g_autoptr (GArray) spans = itn_formula_scan (text);
  gsize opening;

  *word = (ItnSyntaxSpan){ ITN_SYNTAX_COLUMN, cursor, cursor };
  for (guint i = 0; i < spans->len; i++)
    {
      const ItnSyntaxSpan *span = &SPAN (spans, i);
      gboolean encloses = strchr ("'\"$", text[span->start]) != NULL;

      if (span->kind != ITN_SYNTAX_SYMBOL && span->start < cursor &&
          (cursor < span->end || (cursor == span->end && (span->open || !encloses))))
        *word = *span;
    }
  if (word->kind == ITN_SYNTAX_TEXT)
    word->start = word->end = cursor;
  /* An open quote reaches to the end of the text, which is not all one name. */
  if (word->open)
    word->end = cursor;
  opening = word->kind == ITN_SYNTAX_PARAMETER ? 2 : text[word->start] == '"';
  opening = MIN (word->start + opening, cursor);
  return g_strndup (text + opening, cursor - opening);
}

void
itn_formula_offer_words (GPtrArray *offers)
{
  const char *name, *usage;

  for (guint i = 0; (name = itn_syntax_get_function (i, &usage)) != NULL; i++)
    {
      g_autofree char *call = g_strconcat (name, "(", NULL);

      itn_offers_add (offers, name, usage, call);
    }
  for (guint i = 0; (name = itn_syntax_get_keyword (i)) != NULL; i++)
    itn_offers_add (offers, name, _ ("keyword"), name);
}
