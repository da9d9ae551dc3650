/* A list of ItnOffers that is worked from somewhere else, such as a search field: it never takes
 * the keyboard itself. It stays quick with many thousands.
 *
 * Signals: "chosen" (const ItnOffer *).
 */
#pragma once

#include "workbench/editors/offers.h"
#include <adwaita.h>

#define ITN_TYPE_OFFER_LIST (itn_offer_list_get_type ())
G_DECLARE_FINAL_TYPE (ItnOfferList, itn_offer_list, ITN, OFFER_LIST, AdwBin)

/* Takes `offers`, and shows none of them until the next search. */
void itn_offer_list_set_offers (ItnOfferList *self, GPtrArray *offers);
/* Shows those that match, with the best selected. It hides itself if there are none. */
void itn_offer_list_search (ItnOfferList *self, const char *search);
/* Borrowed until the next search. */
GPtrArray *itn_offer_list_get_shown (ItnOfferList *self);
/* Ticks those whose `text` is among these. Takes `texts`. */
void itn_offer_list_set_ticked (ItnOfferList *self, GStrv texts);
gboolean itn_offer_list_is_ticked (ItnOfferList *self, const char *text);

/* Moves for an arrow or page key, and chooses for Enter. FALSE for any other, or if it is empty. */
gboolean itn_offer_list_handle_key (ItnOfferList *self, guint key);
/* Gives it first go at the keys pressed in `widget`. */
void itn_offer_list_take_keys (ItnOfferList *self, GtkWidget *widget);
