/* What each module of a document did when it last ran, and whether that still holds. A run of part
 * of the document leaves the records of the rest alone. Main thread only.
 */
#pragma once

#include "engine/event.h"

typedef struct _ItnRecords ItnRecords;

/* Borrowed ones last until the records next change. */
typedef struct
{
  char *key; /* the same for a module in every analysis of its document */
  char *signature;
  gboolean stale;
  ItnRunState run; /* that it was last part of */
  double elapsed;  /* in that run */
  ItnModuleStatus status;
  char *failure;
  GHashTable *samples; /* ItnSample, by the output's name */
} ItnRecord;

ItnRecords *itn_records_new (void);
void itn_records_free (ItnRecords *self);

/* Finds what is stale, now that the document or its files are as `analysis` says. */
void itn_records_compare (ItnRecords *self, ItnAnalysis *analysis);
/* The analysis last compared, or NULL. */
const ItnAnalysis *itn_records_get_analysis (ItnRecords *self);

/* A run of `plan` starts. Modules that the document no longer has are forgotten. */
void itn_records_begin (ItnRecords *self, ItnPlan *plan);
void itn_records_update (ItnRecords *self, const ItnEvent *event);

/* NULL for a module that has not run. */
const ItnRecord *itn_records_find (ItnRecords *self, const char *key);
const ItnRecord *itn_records_find_vertex (ItnRecords *self, const ItnVertex *vertex);
char *itn_vertex_dup_key (const ItnVertex *vertex);
