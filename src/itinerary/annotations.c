/* Edits of what is only there to be read: notes, the names of wires, and the description. */
#include "itinerary/edits.h"
#include "itinerary/history.h"

ItnNote *
itn_edit_add_note (
    ItnItinerary *itinerary, const char *text, double x, double y, double width, double height)
{
  g_autoptr (ItnNote) note = itn_note_new (text, (ItnBounds){ x, y, width, height });

  ITN_APPLY (NOTE, itinerary, .note = note);
  return note;
}

void
itn_edit_remove_note (ItnItinerary *itinerary, ItnNote *note)
{
  g_return_if_fail (note->owner == itinerary);

  ITN_APPLY (NOTE, itinerary, .note = note);
}

void
itn_edit_set_note_text (ItnItinerary *itinerary, ItnNote *note, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  g_return_if_fail (note->owner == itinerary);

  if (!g_str_equal (valid, note->text))
    ITN_APPLY (NOTE_TEXT, itinerary, .note = note, .text = g_steal_pointer (&valid));
}

void
itn_edit_set_note_box (
    ItnItinerary *itinerary, ItnNote *note, double x, double y, double width, double height)
{
  ItnBounds box = itn_note_limit_box ((ItnBounds){ x, y, width, height });

  g_return_if_fail (note->owner == itinerary);

  if (box.x != note->box.x || box.y != note->box.y || box.width != note->box.width ||
      box.height != note->box.height)
    ITN_APPLY (NOTE_BOX, itinerary, .note = note, .box = box);
}

void
itn_edit_set_wire_name (ItnItinerary *itinerary, ItnWire *wire, const char *name)
{
  g_autofree char *tidy = itn_tidy_name (name);

  g_return_if_fail (wire->owner == itinerary);

  if (!g_str_equal (tidy, wire->name))
    ITN_APPLY (WIRE_NAME, itinerary, .wire = wire, .text = g_steal_pointer (&tidy));
}

void
itn_edit_set_description (ItnItinerary *itinerary, const char *description)
{
  g_autofree char *tidy = itn_tidy_name (description);

  if (!g_str_equal (tidy, itinerary->description))
    ITN_APPLY (DESCRIPTION, itinerary, .text = g_steal_pointer (&tidy));
}
