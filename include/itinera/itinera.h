/* The public API: all that a module may use. */
#pragma once

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/job.h>
#include <itinera/base/output.h>
#include <itinera/base/text.h>
#include <itinera/expression/expression.h>
#include <itinera/module/firing.h>
#include <itinera/module/module.h>
#include <itinera/module/outline.h>
#include <itinera/table/table.h>
#include <itinera/table/unify.h>
