/* The user's preferences, kept in itinera/preferences.ini in their configuration folder.
 * The keys are in ui/org.itinera.Itinera.gschema.xml. Main thread only; needs no display. */
#pragma once

#include <gio/gio.h>

/* Borrowed, for as long as the program runs. */
GSettings *itn_preferences_get (void);
