/* A frozen itinerary, ready to run any number of times. Immutable and counted by reference. */
#pragma once

#include "itinerary/analysis.h"

typedef struct _ItnPlan ItnPlan;

/* Arguments as for itn_analysis_new(). Fails with every problem, a line each. */
ItnPlan *itn_plan_new (ItnItinerary *itinerary,
                       const char *const *assignments,
                       const char *folder,
                       GError **error);
ItnPlan *itn_plan_ref (ItnPlan *self);
void itn_plan_unref (ItnPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ItnPlan, itn_plan_unref)

/* Events number modules and wires as this does. */
const ItnAnalysis *itn_plan_get_analysis (ItnPlan *self);
/* Whether it goes on until it is told to finish. */
gboolean itn_plan_is_endless (ItnPlan *self);

/* For checkpoints. The variant is floating. */
GVariant *itn_plan_encode (ItnPlan *self);
ItnPlan *itn_plan_decode (GVariant *state, GError **error);
