/* A module in a harness, with properties and inputs made up from its descriptor. */
#pragma once

#include "support/harness.h"

typedef enum
{
  ITN_SAMPLE_ORDINARY,
  ITN_SAMPLE_NO_ROWS,
  ITN_SAMPLE_ALL_MISSING,
  ITN_SAMPLE_NO_TABLE, /* a wire that ends without a value */
} ItnSpecimenRows;

typedef struct
{
  ItnHarness *harness;
  GPtrArray *inputs;  /* ItnValue: all that was pushed */
  GPtrArray *written; /* the paths that it is to write; none exists before a run */
} ItnSpecimen;

/* With `optional`, optional inputs are connected too. Ends the program if it cannot be made. */
ItnSpecimen *
itn_specimen_new (const ItnModuleType *type, ItnSpecimenRows sample, gboolean optional);
void itn_specimen_free (ItnSpecimen *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnSpecimen, itn_specimen_free)

/* What is known at edit time. Borrowed until the specimen is freed; NULL if unknown. */
const ItnPortColumns *itn_specimen_get_columns (ItnSpecimen *self, const char *output);
