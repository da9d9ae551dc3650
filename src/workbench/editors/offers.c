#include "workbench/editors/offers.h"

#include "itinerary/itinerary.h"
#include <itinera/expression/syntax.h>

typedef enum
{
  RANK_SAME,
  RANK_SAME_LETTERS,
  RANK_STARTS,
  RANK_HOLDS,
  RANK_NONE,
} Rank;

static void
free_offer (gpointer data)
{
  ItnOffer *offer = data;

  g_free (offer->name);
  g_free (offer->detail);
  g_free (offer->text);
  g_free (offer->folded);
  g_free (offer);
}

GPtrArray *
itn_offers_new (void)
{
  return g_ptr_array_new_with_free_func (free_offer);
}

void
itn_offers_add (GPtrArray *offers, const char *name, const char *detail, const char *text)
{
  ItnOffer *offer = g_new (ItnOffer, 1);

  *offer = (ItnOffer){ g_strdup (name), g_utf8_make_valid (detail, -1), g_strdup (text),
                       g_utf8_casefold (name, -1) };
  g_ptr_array_add (offers, offer);
}

void
itn_offers_add_columns (GPtrArray *offers, ItnSchema *schema, guint accepts, gboolean in_formula)
{
  for (guint i = 0; schema != NULL && i < itn_schema_get_n_columns (schema); i++)
    {
      const char *name = itn_schema_get_name (schema, i);
      ItnType type = itn_schema_get_type (schema, i);
      g_autofree char *spelt = in_formula ? itn_syntax_spell_column (name) : g_strdup (name);
      g_autofree char *text = itn_text_protect (spelt);

      if (accepts == 0 || (accepts & ITN_TYPE_BIT (type)))
        itn_offers_add (offers, name, itn_type_get_name (type), text);
    }
}

const ItnOffer *
itn_offers_find (GPtrArray *offers, const char *name)
{
  for (guint i = 0; i < offers->len; i++)
    if (g_str_equal (((ItnOffer *) offers->pdata[i])->name, name))
      return offers->pdata[i];
  return NULL;
}

static Rank
get_rank (const ItnOffer *offer, const char *search, const char *folded)
{
  const char *found = strstr (offer->folded, folded);

  if (found != offer->folded)
    return found != NULL ? RANK_HOLDS : RANK_NONE;
  if (g_str_equal (offer->name, search))
    return RANK_SAME;
  return g_str_equal (offer->folded, folded) ? RANK_SAME_LETTERS : RANK_STARTS;
}

GPtrArray *
itn_offers_search (GPtrArray *offers, const char *search)
{
  g_autofree char *folded = g_utf8_casefold (search, -1);
  GPtrArray *found = g_ptr_array_new ();

  for (Rank rank = 0; rank < RANK_NONE; rank++)
    for (guint i = 0; i < offers->len; i++)
      if (get_rank (offers->pdata[i], search, folded) == rank)
        g_ptr_array_add (found, offers->pdata[i]);
  return found;
}
