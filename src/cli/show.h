/* Values as a terminal shows them. */
#pragma once

#include <itinera/module/value.h>
#include <stdio.h>

/* A text as it is; a table as its first rows and columns, aligned; anything else described. */
void itn_show_value (FILE *stream, ItnValue *value);
