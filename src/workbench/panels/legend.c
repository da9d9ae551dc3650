/* The signs of port types, and the Legend that explains them. */
#include "workbench/panels/info-parts.h"

#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define SIGN_SIZE 16
#define SIGN_RADIUS 5.5

static void
draw_sign (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const ItnPortType *type = data;
  gboolean hollow = gtk_widget_has_css_class (GTK_WIDGET (area), "hollow");

  itn_paint_shape (cr, type->shape, (ItnPoint){ width / 2.0, height / 2.0 },
                   hollow ? SIGN_RADIUS - 0.7 : SIGN_RADIUS);
  itn_paint_set_colour (cr, type->colour, 1);
  cairo_set_line_width (cr, 1.4);
  if (hollow)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

GtkWidget *
itn_port_sign_new (const ItnPortType *type, gboolean hollow)
{
  GtkWidget *sign = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SIGN_SIZE,
                                  "content-height", SIGN_SIZE, "valign", GTK_ALIGN_CENTER, NULL);

  itn_widget_set_style (sign, "hollow", hollow);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (sign), draw_sign, (gpointer) type, NULL);
  return sign;
}

static const char *
word_shape (ItnShape shape)
{
  static const char *const words[] = {
    [ITN_SHAPE_CIRCLE] = N_ ("Circle"),     [ITN_SHAPE_SQUARE] = N_ ("Square"),
    [ITN_SHAPE_DIAMOND] = N_ ("Diamond"),   [ITN_SHAPE_TRIANGLE] = N_ ("Triangle"),
    [ITN_SHAPE_WEDGE] = N_ ("Wedge"),       [ITN_SHAPE_ARROW] = N_ ("Arrow"),
    [ITN_SHAPE_PENTAGON] = N_ ("Pentagon"), [ITN_SHAPE_HEXAGON] = N_ ("Hexagon"),
    [ITN_SHAPE_STAR] = N_ ("Star"),         [ITN_SHAPE_CROSS] = N_ ("Cross"),
    [ITN_SHAPE_BAR] = N_ ("Bar"),           [ITN_SHAPE_HALF_DISC] = N_ ("Half disc"),
    [ITN_SHAPE_RING] = N_ ("Ring"),
  };

  return _ (words[shape]);
}

static char *
explain (const ItnPortType *type)
{
  if (type->wider == NULL)
    return g_strdup_printf (_ ("%s. Fits a port of every type."), word_shape (type->shape));
  if (type->wider != &itn_any_type)
    return g_strdup_printf (_ ("%s. A kind of %s."), word_shape (type->shape), type->wider->name);
  return g_strdup (word_shape (type->shape));
}

static void
add_entry (GtkGrid *grid, int index, GtkWidget *sign, const char *name, const char *explanation)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "tooltip-text", explanation, NULL);
  GtkWidget *label = itn_label_new_short (name, NULL);

  itn_widget_set_description (label, explanation);
  gtk_box_append (box, sign);
  gtk_box_append (box, label);
  gtk_grid_attach (grid, GTK_WIDGET (box), index % 2, index / 2, 1, 1);
}

static void
fill (GtkExpander *expander)
{
  GtkGrid *grid;
  int index = 0;

  if (gtk_expander_get_child (expander) != NULL)
    return;
  grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 3, NULL);
  for (const ItnPortType *const *type = itn_registry_get_port_types (); *type != NULL; type++)
    {
      g_autofree char *explanation = explain (*type);

      add_entry (grid, index++, itn_port_sign_new (*type, FALSE), (*type)->name, explanation);
    }
  add_entry (grid, index, itn_port_sign_new (&itn_table_type, TRUE), _ ("optional"),
             _ ("A port of any shape that is drawn in outline may be left without a wire."));
  gtk_expander_set_child (expander, GTK_WIDGET (grid));
}

GtkWidget *
itn_legend_new (void)
{
  GtkWidget *expander = gtk_expander_new (_ ("Legend"));

  gtk_widget_add_css_class (expander, "legend");
  itn_widget_set_name (expander, _ ("Legend"));
  g_signal_connect (expander, "notify::expanded", G_CALLBACK (fill), NULL);
  return expander;
}
