/* The module that reads or writes a table file, found by the extensions of its path property. */
#pragma once

#include <itinera/module/module.h>

/* "-", and a pipe or device with no extension, are CSV. `property` gets the path property. Fails
 * with the extensions that there are. */
const ItnModuleType *itn_find_file_module (const char *path,
                                           gboolean writes,
                                           const ItnProperty **property,
                                           GError **error);

/* The first that carries a table, or NULL. `ports` may be NULL. */
const ItnPort *itn_find_table_port (const ItnPort *ports);
