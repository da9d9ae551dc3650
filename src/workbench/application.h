/* The program: its windows and its keys. */
#pragma once

#include <adwaita.h>

#define ITN_APPLICATION_ID "org.itinera.Itinera"

#define ITN_TYPE_APPLICATION (itn_application_get_type ())
G_DECLARE_FINAL_TYPE (ItnApplication, itn_application, ITN, APPLICATION, AdwApplication)

ItnApplication *itn_application_new (void);
