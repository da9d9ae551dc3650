/* Draws a scene with Cairo alone, so the same code serves the screen, PNG, SVG and PDF.
 * `cr` is in the document's coordinates.
 */
#pragma once

#include "workbench/canvas/scene.h"

/* Below this zoom, text and the shapes of ports are too small to read and are left out. */
#define ITN_LEGIBLE_ZOOM 0.45

typedef struct
{
  cairo_t *cr;
  const ItnTheme *theme;
  double zoom;
} ItnBrush;

/* Paints the paper, then what lies within the clip of `cr`. */
void itn_draw_scene (const ItnBrush *brush, ItnScene *scene);

void itn_draw_figure (const ItnBrush *brush, ItnFigure *figure);
void itn_draw_pin (const ItnBrush *brush, const ItnPin *pin);
void itn_draw_curve (const ItnBrush *brush, ItnCurve curve, guint32 colour, gboolean dashed);
/* Text on a tinted, outlined ground that reaches `padding` around its box. */
void itn_draw_callout (const ItnBrush *brush, ItnCaption text, guint32 colour, double padding);
/* A sign for a fault that is found before a run. */
void itn_draw_warning (const ItnBrush *brush, ItnPoint centre);
/* A sign for how a module's run stands, for the activities that have one. */
void itn_draw_badge (const ItnBrush *brush, ItnPoint centre, ItnActivity activity);
guint32 itn_activity_get_colour (ItnActivity activity, const ItnTheme *theme);
