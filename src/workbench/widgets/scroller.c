#include "workbench/widgets/scroller.h"

typedef struct
{
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
} ItnScrollerPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (ItnScroller,
                                  itn_scroller,
                                  GTK_TYPE_WIDGET,
                                  G_ADD_PRIVATE (ItnScroller)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static GtkAdjustment **
get_adjustments (gpointer self)
{
  return ((ItnScrollerPrivate *) itn_scroller_get_instance_private (self))->adjustments;
}

static void
on_value_changed (ItnScroller *self)
{
  if (ITN_SCROLLER_GET_CLASS (self)->scrolled != NULL)
    ITN_SCROLLER_GET_CLASS (self)->scrolled (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GtkAdjustment **slot, *given;

  if (id > PROP_VADJUSTMENT)
    return;
  slot = &get_adjustments (object)[id - PROP_HADJUSTMENT];
  given = g_value_get_object (value);
  given = g_object_ref_sink (given != NULL ? given : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  if (*slot != NULL)
    g_signal_handlers_disconnect_by_data (*slot, object);
  g_clear_object (slot);
  *slot = given;
  g_signal_connect_object (given, "value-changed", G_CALLBACK (on_value_changed), object,
                           G_CONNECT_SWAPPED);
  itn_scroller_queue_layout (ITN_SCROLLER (object));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id > PROP_VADJUSTMENT)
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
  else
    g_value_set_object (value, get_adjustments (object)[id - PROP_HADJUSTMENT]);
}

static void
itn_scroller_finalize (GObject *object)
{
  g_object_unref (get_adjustments (object)[GTK_ORIENTATION_HORIZONTAL]);
  g_object_unref (get_adjustments (object)[GTK_ORIENTATION_VERTICAL]);
  G_OBJECT_CLASS (itn_scroller_parent_class)->finalize (object);
}

static void
itn_scroller_class_init (ItnScrollerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = itn_scroller_finalize;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
itn_scroller_init (ItnScroller *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

ItnRect
itn_scroller_get_view (ItnScroller *self)
{
  return (ItnRect){
    round (gtk_adjustment_get_value (get_adjustments (self)[GTK_ORIENTATION_HORIZONTAL])),
    round (gtk_adjustment_get_value (get_adjustments (self)[GTK_ORIENTATION_VERTICAL])),
    gtk_widget_get_width (GTK_WIDGET (self)),
    gtk_widget_get_height (GTK_WIDGET (self)),
  };
}

static void
configure (ItnScroller *self, GtkOrientation way, double start, double length, double value)
{
  double page = gtk_widget_get_size (GTK_WIDGET (self), way);

  gtk_adjustment_configure (get_adjustments (self)[way], value, start, start + MAX (length, page),
                            page / 10, page * 0.9, page);
}

void
itn_scroller_configure (ItnScroller *self, ItnRect extent, ItnPoint corner)
{
  configure (self, GTK_ORIENTATION_HORIZONTAL, extent.x, extent.width, corner.x);
  configure (self, GTK_ORIENTATION_VERTICAL, extent.y, extent.height, corner.y);
}

/* Allocating may show or hide a scroll bar, which resizes the widgets around. Unless they are being
 * allocated too, GTK finds them without a size in that frame, and leaves them undrawn. */
void
itn_scroller_queue_layout (ItnScroller *self)
{
  gtk_widget_queue_resize (GTK_WIDGET (self));
}
