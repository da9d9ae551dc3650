/* How well things answer what is typed in a search field. Case and accents do not matter. */
#pragma once

#include <itinera/module/module.h>

/* Each gives 0 for no match, and more for a better one. An empty search matches everything. */
int itn_title_match (const char *title, const char *search);
/* A match in the title beats one in the keywords, which beats one in the summary. */
int itn_module_type_match (const ItnModuleType *type, const char *search);
