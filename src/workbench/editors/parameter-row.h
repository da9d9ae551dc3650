/* One parameter in the editor of an itinerary's parameters: its name, its default and its uses. */
#pragma once

#include "itinerary/itinerary.h"
#include <gtk/gtk.h>

#define ITN_TYPE_PARAMETER_ROW (itn_parameter_row_get_type ())
G_DECLARE_FINAL_TYPE (ItnParameterRow, itn_parameter_row, ITN, PARAMETER_ROW, GtkBox)

struct _ItnParameterRow
{
  GtkBox parent_instance;

  char *old_name;   /* NULL for a new one */
  char *old_preset; /* as the entry first showed it */
  char *users;      /* the modules and parameters that use it, in words; NULL if none does */
  GtkWidget *name, *preset, *remove, *note;
};

/* `name` is NULL for a new one. */
ItnParameterRow *
itn_parameter_row_new (ItnItinerary *itinerary, const char *name, const char *preset);
/* Without the spaces around it. */
char *itn_parameter_row_dup_name (ItnParameterRow *self);
/* Shows `error` in place of the uses, until the name is next changed. */
void itn_parameter_row_refuse (ItnParameterRow *self, const GError *error);
