/* Names that an editor offers: columns, parameters, functions. It needs no display. */
#pragma once

#include <itinera/table/schema.h>

typedef struct
{
  char *name;
  char *detail; /* shown beside it: a type, a value, a usage */
  char *text;   /* what choosing it puts into a property */
  char *folded; /* the name, for searching */
} ItnOffer;

/* An array that owns its ItnOffers. */
GPtrArray *itn_offers_new (void);
/* Copies the texts. */
void itn_offers_add (GPtrArray *offers, const char *name, const char *detail, const char *text);
/* Those whose type is among the ITN_TYPE_BITs of `accepts`, or all for zero. `schema` may be NULL.
 */
void
itn_offers_add_columns (GPtrArray *offers, ItnSchema *schema, guint accepts, gboolean in_formula);
const ItnOffer *itn_offers_find (GPtrArray *offers, const char *name);

/* A new array that borrows those whose names hold `search` in any case: the very name first, then
 * those that start with it, then the rest, each in their own order. */
GPtrArray *itn_offers_search (GPtrArray *offers, const char *search);
