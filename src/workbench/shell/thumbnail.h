/* A small picture of an itinerary's modules and wires. */
#pragma once

#include "itinerary/itinerary.h"
#include <gtk/gtk.h>

GtkWidget *itn_thumbnail_new (ItnItinerary *itinerary);
