/* Keeping the paths in a document true when it moves to another folder. For this layer only. */
#pragma once

#include "itinerary/private.h"

typedef enum
{
  ITN_REBASE_AS_WRITTEN,     /* texts stay, and are relative to the document's folder from now */
  ITN_REBASE_ONLY,           /* relative paths go on naming the same files */
  ITN_REBASE_FOR_SAVING,     /* and absolute ones into the folder become relative */
  ITN_REBASE_FOR_FIRST_SAVE, /* and those that lead out of it become absolute */
} ItnRebase;

/* Makes every text in it, and in those embedded, relative to the outermost document's folder. */
void itn_itinerary_rebase_paths (ItnItinerary *self, ItnRebase how);

/* The property text for an absolute path: relative, if the file lies in the document's folder. */
char *itn_itinerary_spell_path (ItnItinerary *self, const char *path);
