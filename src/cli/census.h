/* The module behind `itinera describe`: a table in, and a row for each of its columns out. It keeps
 * one batch at a time. It is in no registry, and saves no state.
 */
#pragma once

#include <itinera/module/module.h>

extern const ItnModuleType itn_census_module;
