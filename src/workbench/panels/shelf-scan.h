/* Lists the files on a shelf of the library. It opens none of the user's. Any thread may call. */
#pragma once

#include "workbench/library.h"
#include "workbench/panels/resource-list.h"

/* A shelf's words, untranslated. */
typedef struct
{
  const char *extension; /* with its dot */
  const char *title;
  const char *own_title;
  const char *advice; /* for when the user has none */
  const char *search_hint;
  const char *no_match;
} ItnShelfWords;

const ItnShelfWords *itn_shelf_get_words (ItnShelf shelf);

typedef struct
{
  GPtrArray *resources; /* the user's, folder by folder, then the shipped ones */
  GPtrArray *folders;   /* the paths in which a change can alter the listing */
} ItnListing;

ItnListing *itn_shelf_scan (ItnShelf shelf);
void itn_listing_free (ItnListing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnListing, itn_listing_free)
