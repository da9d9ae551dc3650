/* The field in which a label, the name of a wire or a note is edited where it stands. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include "workbench/widgets/widgets.h"
#include <glib/gi18n.h>

#define ENTRY_WIDTH 170
#define ENTRY_HEIGHT 34
#define NOTE_WIDTH 200
#define NOTE_HEIGHT 80

struct _ItnEditor
{
  GtkWidget *field;            /* a GtkEntry, or for a note a GtkTextView */
  gpointer object;             /* the ItnNode, ItnWire or ItnNote; NULL for a new note */
  ItnRect area;                /* in the document */
  GtkWidget *window;           /* which outlasts it */
  GtkEventController *watcher; /* on the window */
  guint idle;
  gboolean applied; /* it only waits to be closed */
};

static char *
dup_text (GtkWidget *field)
{
  char *text;

  g_object_get (GTK_IS_ENTRY (field) ? (gpointer) field
                                     : gtk_text_view_get_buffer (GTK_TEXT_VIEW (field)),
                "text", &text, NULL);
  return GTK_IS_ENTRY (field) ? g_strstrip (text) : g_strchomp (text);
}

gboolean
itn_canvas_is_editing (ItnCanvas *self)
{
  return self->editor != NULL && !self->editor->applied;
}

void
itn_canvas_discard_editor (ItnCanvas *self)
{
  ItnEditor *editor = g_steal_pointer (&self->editor);

  if (editor == NULL)
    return;
  g_clear_handle_id (&editor->idle, g_source_remove);
  g_signal_handlers_disconnect_by_data (editor->window, self);
  gtk_widget_remove_controller (editor->window, editor->watcher);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == editor->field)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_unparent (editor->field);
  g_clear_object (&editor->object);
  g_free (editor);
}

/* A note grows to hold what was typed, and one that is left empty goes. */
static void
apply_note (ItnCanvas *self, const char *text)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (self);
  ItnNote *note = self->editor->object;
  ItnRect box = self->editor->area;

  box.height = CLAMP (itn_card_measure_height (text, box.width), box.height, ITN_MAX_NOTE_SIZE);
  if (note == NULL && *text != '\0')
    {
      note = itn_edit_add_note (itinerary, text, box.x, box.y, box.width, box.height);
      itn_scene_select_only (self->scene, itn_scene_find_item (self->scene, note));
    }
  else if (note != NULL && *text == '\0')
    itn_edit_remove_note (itinerary, note);
  else if (note != NULL && !g_str_equal (text, itn_note_get_text (note)))
    {
      itn_edit_begin_group (itinerary);
      itn_edit_set_note_text (itinerary, note, text);
      itn_edit_set_note_box (itinerary, note, box.x, box.y, box.width, box.height);
      itn_edit_end_group (itinerary);
    }
}

/* FALSE, with a toast, if the text is refused. */
static gboolean
apply (ItnCanvas *self)
{
  ItnItinerary *itinerary = itn_canvas_get_itinerary (self);
  gpointer object = self->editor->object;
  g_autofree char *text = dup_text (self->editor->field);
  g_autoptr (GError) error = NULL;

  if (itn_hit_get_object (itn_scene_find_item (self->scene, object)) != object)
    return TRUE;
  if (ITN_IS_WIRE (object))
    itn_edit_set_wire_name (itinerary, object, *text != '\0' ? text : NULL);
  else if (!ITN_IS_NODE (object))
    apply_note (self, text);
  else if (!itn_edit_set_label (itinerary, object, text, &error))
    itn_toast (GTK_WIDGET (self), error->message);
  return error == NULL;
}

void
itn_canvas_finish_editing (ItnCanvas *self)
{
  if (itn_canvas_is_editing (self))
    apply (self);
  itn_canvas_discard_editor (self);
}

static void
on_activate (ItnCanvas *self)
{
  if (apply (self))
    itn_canvas_discard_editor (self);
  else
    gtk_widget_add_css_class (self->editor->field, "error");
}

/* Enter starts a new line in a note, so Escape keeps what was typed there. */
static gboolean
on_key_pressed (ItnCanvas *self, guint key, guint code, GdkModifierType held)
{
  gboolean enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (key != GDK_KEY_Escape && !(enter && (held & GDK_CONTROL_MASK)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape && GTK_IS_ENTRY (self->editor->field))
    itn_canvas_discard_editor (self);
  else
    itn_canvas_finish_editing (self);
  return GDK_EVENT_STOP;
}

static void
finish_when_idle (gpointer data)
{
  ItnCanvas *self = data;

  self->editor->idle = 0;
  if (self->editor->applied || gtk_widget_get_focus_child (data) != self->editor->field)
    itn_canvas_finish_editing (self);
}

/* A widget cannot be taken away while the focus is moving, or an event is on its way to it. */
static void
review_later (ItnCanvas *self)
{
  if (self->editor->idle == 0)
    self->editor->idle = g_idle_add_once (finish_when_idle, self);
}

static gboolean
is_accelerator (GtkWidget *window, GdkEvent *event)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));
  g_autofree char *name = gtk_accelerator_name (
      gdk_keyval_to_lower (gdk_key_event_get_keyval (event)),
      gdk_event_get_modifier_state (event) & gtk_accelerator_get_default_mod_mask ());
  g_auto (GStrv) actions = NULL;

  if (application == NULL || !gtk_accelerator_parse (name, NULL, NULL))
    return FALSE;
  actions = gtk_application_get_actions_for_accel (application, name);
  return *actions != NULL;
}

static gboolean
is_elsewhere (const ItnEditor *editor, GdkEvent *event)
{
  GtkNative *native = GTK_NATIVE (editor->window);
  ItnPoint at, corner;
  GtkWidget *picked;

  gdk_event_get_position (event, &at.x, &at.y);
  gtk_native_get_surface_transform (native, &corner.x, &corner.y);
  picked = gtk_widget_pick (editor->window, at.x - corner.x, at.y - corner.y, GTK_PICK_DEFAULT);
  return gdk_event_get_surface (event) == gtk_native_get_surface (native) && picked != NULL &&
         picked != editor->field && !gtk_widget_is_ancestor (picked, editor->field);
}

/* Save, Run and Quit leave the focus where it is, and must see what has been typed. */
static gboolean
on_window_event (ItnCanvas *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (self->editor->applied)
    return GDK_EVENT_PROPAGATE;
  if ((type == GDK_KEY_PRESS && is_accelerator (self->editor->window, event)) ||
      ((type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) && is_elsewhere (self->editor, event)))
    {
      apply (self);
      self->editor->applied = TRUE;
      review_later (self);
    }
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_close_request (ItnCanvas *self)
{
  itn_canvas_finish_editing (self);
  return GDK_EVENT_PROPAGATE;
}

static void
open_editor (ItnCanvas *self, GtkWidget *field, const char *name, gpointer object, ItnRect area)
{
  ItnEditor *editor = self->editor = g_new (ItnEditor, 1);
  GtkEventController *keys = gtk_event_controller_key_new ();

  *editor = (ItnEditor){ field, object != NULL ? g_object_ref (object) : NULL, area,
                         GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))),
                         gtk_event_controller_legacy_new () };
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (field, keys);
  itn_widget_set_name (field, name);
  gtk_widget_set_parent (field, GTK_WIDGET (self));
  itn_canvas_reveal (self, area);
  gtk_widget_grab_focus (field);

  gtk_event_controller_set_propagation_phase (editor->watcher, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (editor->watcher, "event", G_CALLBACK (on_window_event), self);
  gtk_widget_add_controller (editor->window, editor->watcher);
  g_signal_connect_swapped (editor->window, "close-request", G_CALLBACK (on_close_request), self);
  g_signal_connect_swapped (editor->window, "notify::focus-widget", G_CALLBACK (review_later),
                            self);
}

static void
edit_line (ItnCanvas *self, const char *name, const char *text, gpointer object, ItnRect area)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", valid, "placeholder-text", name, "xalign", 0.5,
                    "width-chars", 4, "truncate-multiline", TRUE, NULL);

  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_activate), self);
  open_editor (self, entry, name, object, area);
}

static void
edit_note (ItnCanvas *self, ItnNote *note, ItnRect area)
{
  g_autofree char *valid = g_utf8_make_valid (note != NULL ? itn_note_get_text (note) : "", -1);
  GtkWidget *view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                    "left-margin", ITN_CARD_PADDING, "right-margin", ITN_CARD_PADDING, "top-margin",
                    ITN_CARD_PADDING, "bottom-margin", ITN_CARD_PADDING, NULL);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), valid, -1);
  open_editor (self, view, _ ("Text of the note"), note, area);
}

void
itn_canvas_edit_text (ItnCanvas *self, ItnHit item)
{
  if (self->editor != NULL || !itn_canvas_check_unlocked (self))
    return;
  if (item.figure != NULL)
    {
      ItnRect label = itn_figure_get_captions (item.figure).label.box;

      /* It covers the line below as well. */
      label.height = ENTRY_HEIGHT;
      edit_line (self, _ ("Label"), itn_node_get_label (item.figure->node), item.figure->node,
                 label);
    }
  else if (item.link != NULL && itn_link_has_curve (item.link))
    edit_line (self, _ ("Name of the wire"), itn_wire_get_name (item.link->wire), item.link->wire,
               itn_link_get_name (item.link).box);
  else if (item.card != NULL)
    edit_note (self, item.card->note, item.card->box);
}

void
itn_canvas_add_note (ItnCanvas *self, ItnPoint place)
{
  ItnPoint at = itn_canvas_snap (self, place);

  if (self->editor != NULL || !itn_canvas_check_unlocked (self))
    return;
  itn_scene_select_only (self->scene, (ItnHit){ 0 });
  edit_note (self, NULL, (ItnRect){ at.x, at.y, NOTE_WIDTH, NOTE_HEIGHT });
}

/* However far the view is zoomed out, the field keeps a size that can be read. */
void
itn_canvas_allocate_editor (ItnCanvas *self)
{
  GtkWidget *field = self->editor->field;
  ItnRect area = itn_canvas_to_widget (self, self->editor->area);
  int width, height;

  gtk_widget_measure (field, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (field, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  if (GTK_IS_ENTRY (field))
    area = itn_rect_around (itn_rect_centre (area), MAX (width, ENTRY_WIDTH),
                            MAX (height, self->editor->area.height));
  else
    {
      area.width = MAX (area.width, self->editor->area.width);
      area.height = MAX (MAX (area.height, self->editor->area.height), height);
    }
  area.x = MAX (0, MIN (area.x, gtk_widget_get_width (GTK_WIDGET (self)) - area.width));
  area.y = MIN (area.y, gtk_widget_get_height (GTK_WIDGET (self)) - area.height);
  itn_canvas_allocate_child (field, area);
}
