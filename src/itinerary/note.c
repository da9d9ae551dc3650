/* A note on the canvas. */
#include "itinerary/private.h"

G_DEFINE_FINAL_TYPE (ItnNote, itn_note, G_TYPE_OBJECT)

static guint changed_signal;

static void
itn_note_finalize (GObject *object)
{
  ItnNote *self = ITN_NOTE (object);

  g_free (self->text);
  g_clear_pointer (&self->comments, g_ptr_array_unref);
  G_OBJECT_CLASS (itn_note_parent_class)->finalize (object);
}

static void
itn_note_class_init (ItnNoteClass *class)
{
  G_OBJECT_CLASS (class)->finalize = itn_note_finalize;
  changed_signal = g_signal_new ("changed", ITN_TYPE_NOTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
itn_note_init (ItnNote *self)
{
  self->id = itn_next_serial ();
}

ItnNote *
itn_note_new (const char *text, ItnBounds box)
{
  ItnNote *self = g_object_new (ITN_TYPE_NOTE, NULL);

  self->text = g_utf8_make_valid (text != NULL ? text : "", -1);
  self->box = itn_note_limit_box (box);
  return self;
}

ItnNote *
itn_note_new_like (ItnNote *model)
{
  ItnNote *self = itn_note_new (model->text, model->box);

  self->comments = itn_comments_ref (model->comments);
  return self;
}

ItnBounds
itn_note_limit_box (ItnBounds box)
{
  return (ItnBounds){
    itn_limit_coordinate (box.x),
    itn_limit_coordinate (box.y),
    fmin (fmax (box.width, ITN_MIN_NOTE_SIZE), ITN_MAX_NOTE_SIZE),
    fmin (fmax (box.height, ITN_MIN_NOTE_SIZE), ITN_MAX_NOTE_SIZE),
  };
}

void
itn_note_emit_changed (ItnNote *self)
{
  g_signal_emit (self, changed_signal, 0);
}

guint
itn_note_get_id (ItnNote *self)
{
  return self->id;
}

const char *
itn_note_get_text (ItnNote *self)
{
  return self->text;
}

void
itn_note_get_box (ItnNote *self, double *x, double *y, double *width, double *height)
{
  if (x != NULL)
    *x = self->box.x;
  if (y != NULL)
    *y = self->box.y;
  if (width != NULL)
    *width = self->box.width;
  if (height != NULL)
    *height = self->box.height;
}
