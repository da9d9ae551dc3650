/* A base for widgets that draw their own part of something large, inside a GtkScrolledWindow. */
#pragma once

#include "workbench/canvas/geometry.h"
#include <gtk/gtk.h>

#define ITN_TYPE_SCROLLER (itn_scroller_get_type ())
G_DECLARE_DERIVABLE_TYPE (ItnScroller, itn_scroller, ITN, SCROLLER, GtkWidget)

struct _ItnScrollerClass
{
  GtkWidgetClass parent_class;

  /* Optional. The view has moved. */
  void (*scrolled) (ItnScroller *self);
};

/* The part in view, in whole pixels. */
ItnRect itn_scroller_get_view (ItnScroller *self);
/* Sets what can be scrolled over, and the top left corner of the view, which is kept inside it. */
void itn_scroller_configure (ItnScroller *self, ItnRect extent, ItnPoint corner);
/* Has the widget allocated again. Use it in place of gtk_widget_queue_allocate(). */
void itn_scroller_queue_layout (ItnScroller *self);
