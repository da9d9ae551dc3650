/* The window in which a module's label and properties are edited. */
#pragma once

#include "workbench/editors/dialogs.h"
