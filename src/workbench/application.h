/* The program: its window, its style and the app.* actions. */
#pragma once

#include <adwaita.h>

#define ITN_APPLICATION_ID "org.itinera.Itinera"

#define ITN_TYPE_APPLICATION (itn_application_get_type ())
G_DECLARE_FINAL_TYPE (ItnApplication, itn_application, ITN, APPLICATION, AdwApplication)

/* Sets the environment, so it must come before GTK starts and before there are threads. */
void itn_application_choose_renderer (void);

ItnApplication *itn_application_new (void);
