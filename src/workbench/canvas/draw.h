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
  int grid; /* the spacing of its dots; 0 for none */
} ItnBrush;

/* Paints the paper, then what lies within the clip of `cr`. */
void itn_draw_scene (const ItnBrush *brush, ItnScene *scene);
/* Only the resting layer has paper. */
void itn_draw_layer (const ItnBrush *brush, ItnScene *scene, ItnLayer layer);

void itn_draw_stroke (cairo_t *cr, guint32 colour, double alpha, double width);
void itn_draw_rounded (cairo_t *cr, ItnRect box, double radius, guint32 colour, double alpha);
/* On a patch of paper, so that a wire behind does not strike it through. */
void itn_draw_caption (const ItnBrush *brush, ItnCaption text, guint32 colour);
/* A broad, faint line along a wire. */
void itn_draw_glow (const ItnBrush *brush, ItnCurve curve, guint32 colour);

void itn_draw_figure (const ItnBrush *brush, ItnFigure *figure);
void itn_draw_pin (const ItnBrush *brush, const ItnPin *pin);
void itn_draw_curve (const ItnBrush *brush, ItnCurve curve, guint32 colour, gboolean dashed);
/* Text on a tinted, outlined ground that reaches `padding` around its box. */
void itn_draw_callout (const ItnBrush *brush, ItnCaption text, guint32 colour, double padding);
/* A sign for a fault that is found before a run. */
void itn_draw_warning (const ItnBrush *brush, ItnPoint centre);
/* A sign for how a module's run stands, for the activities that have one. */
void itn_draw_badge (const ItnBrush *brush, ItnPoint centre, ItnActivity activity);
/* A clock, for a result that an edit has outdated. */
void itn_draw_stale_sign (const ItnBrush *brush, ItnPoint centre);
/* A P, for a module that has properties. */
void itn_draw_properties_sign (const ItnBrush *brush, ItnPoint centre);
guint32 itn_activity_get_colour (ItnActivity activity, const ItnTheme *theme);
