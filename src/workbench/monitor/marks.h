/* Puts what the checks and a run say into words, and onto the pictures of a scene. */
#pragma once

#include "workbench/canvas/scene.h"
#include "workbench/monitor/runner.h"

/* The scene may be of any level of the runner's itinerary. `problems` holds ItnProblem, or is NULL.
 */
void itn_marks_apply (ItnScene *scene, GPtrArray *problems, ItnRunner *runner);

/* "Running for 3.2 s", "Done in 40 ms". */
char *itn_marks_describe_run (const ItnEvent *event);
/* The id of the module, at the top level, that made the run fail; or 0. */
guint itn_marks_find_failure (const ItnEvent *event);
