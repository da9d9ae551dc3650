/* The figures of a run as JSON, for --report. The caller frees the texts. */
#pragma once

#include "engine/event.h"

char *itn_report_describe_run (const ItnEvent *event);
/* For a run that could not start. */
char *itn_report_describe_failure (const GError *error);
