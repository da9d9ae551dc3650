#include "itinerary/history.h"

#include "itinerary/edits.h"
#include "itinerary/paths.h"

#define NEVER_SAVED G_MAXUINT

struct _ItnHistory
{
  ItnItinerary *owner; /* borrowed */
  GPtrArray *changes;  /* ItnChange, oldest first */
  GArray *step_ends;   /* for each step, how many changes there are up to its end */
  guint steps_done;
  guint steps_saved; /* what `steps_done` was when the file was written */
  guint open_groups, open_edits;
  gboolean step_is_open;

  GPtrArray *touched; /* the itineraries that have yet to emit "changed" */
  gboolean alters_result;
  gboolean told[3]; /* the values last notified of `state_names` */
};

static const char *const state_names[] = { "modified", "can-undo", "can-redo" };

static void
free_change (ItnHistory *self, ItnChange *change)
{
  if (change->kind == ITN_CHANGE_NODE && !change->node->attached)
    change->node->owner = NULL;
  g_clear_object (&change->node);
  g_clear_object (&change->wire);
  g_clear_object (&change->note);
  g_clear_object (&change->inner);
  g_clear_pointer (&change->entries, g_ptr_array_unref);
  if (change->itinerary != self->owner)
    g_object_unref (change->itinerary);
  g_free (change->text);
  g_free (change);
}

static guint
count_changes (ItnHistory *self, guint steps)
{
  return steps > 0 ? g_array_index (self->step_ends, guint, steps - 1) : 0;
}

static void
keep_steps (ItnHistory *self, guint steps)
{
  while (self->changes->len > count_changes (self, steps))
    free_change (self, g_ptr_array_steal_index (self->changes, self->changes->len - 1));
  g_array_set_size (self->step_ends, steps);
  if (self->steps_saved > steps)
    self->steps_saved = NEVER_SAVED;
}

ItnHistory *
itn_history_new (ItnItinerary *owner)
{
  ItnHistory *self = g_new0 (ItnHistory, 1);

  self->owner = owner;
  self->changes = g_ptr_array_new ();
  self->step_ends = g_array_new (FALSE, TRUE, sizeof (guint));
  self->touched = g_ptr_array_new ();
  return self;
}

void
itn_history_free (ItnHistory *self)
{
  keep_steps (self, 0);
  g_ptr_array_unref (self->changes);
  g_array_unref (self->step_ends);
  g_ptr_array_unref (self->touched);
  g_free (self);
}

gboolean
itn_history_can_undo (ItnHistory *self)
{
  return self->steps_done > 0;
}

gboolean
itn_history_can_redo (ItnHistory *self)
{
  return self->steps_done < self->step_ends->len;
}

gboolean
itn_history_is_modified (ItnHistory *self)
{
  return self->steps_done != self->steps_saved;
}

static void
notify_within (ItnItinerary *itinerary, const char *property)
{
  g_object_notify (G_OBJECT (itinerary), property);
  for (guint i = 0; i < itinerary->nodes->len; i++)
    {
      ItnNode *node = itinerary->nodes->pdata[i];

      if (node->embedded != NULL)
        notify_within (node->embedded, property);
    }
}

static void
notify_state (ItnHistory *self)
{
  gboolean state[] = { itn_history_is_modified (self), itn_history_can_undo (self),
                       itn_history_can_redo (self) };

  for (guint i = 0; i < G_N_ELEMENTS (state); i++)
    if (state[i] != self->told[i])
      {
        self->told[i] = state[i];
        notify_within (self->owner, state_names[i]);
      }
}

void
itn_history_mark_saved (ItnHistory *self)
{
  self->steps_saved = self->steps_done;
  self->step_is_open = FALSE;
  notify_within (self->owner, "path");
  notify_state (self);
}

void
itn_history_mark_modified (ItnHistory *self)
{
  self->steps_saved = NEVER_SAVED;
  notify_state (self);
}

static void
swap_pointers (gpointer a, gpointer b)
{
  gpointer kept;

  memcpy (&kept, a, sizeof kept);
  memcpy (a, b, sizeof kept);
  memcpy (b, &kept, sizeof kept);
}

static void
swap_in_node (ItnChange *change, ItnNode *node)
{
  double x = node->x, y = node->y;

  switch (change->kind)
    {
    case ITN_CHANGE_POSITION:
      node->x = change->x;
      node->y = change->y;
      change->x = x;
      change->y = y;
      return;
    case ITN_CHANGE_LABEL:
      g_hash_table_remove (change->itinerary->labels, node->label);
      swap_pointers (&node->label, &change->text);
      g_hash_table_insert (change->itinerary->labels, node->label, node);
      break;
    case ITN_CHANGE_PROPERTIES:
      swap_pointers (&node->properties, &change->entries);
      if (itn_node_has_role (node, ITN_ROLE_NESTED))
        itn_itinerary_drop_links (change->itinerary);
      break;
    default:
      swap_pointers (&node->embedded, &change->inner);
      if (change->inner != NULL)
        change->inner->host = NULL;
      if (node->embedded != NULL)
        node->embedded->host = node;
    }
  itn_itinerary_forget_ports (change->itinerary);
}

static void
swap_note_box (ItnChange *change)
{
  ItnBounds box = change->note->box;

  change->note->box = change->box;
  change->box = box;
}

static void
swap (ItnChange *change)
{
  ItnItinerary *itinerary = change->itinerary;

  switch (change->kind)
    {
    case ITN_CHANGE_NODE:
      (change->node->attached ? itn_itinerary_detach_node
                              : itn_itinerary_attach_node) (itinerary, change->node);
      break;
    case ITN_CHANGE_WIRE:
      (change->wire->owner == NULL ? itn_itinerary_attach_wire
                                   : itn_itinerary_detach_wire) (itinerary, change->wire);
      break;
    case ITN_CHANGE_PORT:
      itn_itinerary_detach_wire (itinerary, change->wire);
      swap_pointers (&change->wire->ports[change->side], &change->text);
      if (change->node != NULL)
        swap_pointers (&change->wire->nodes[change->side], &change->node);
      itn_itinerary_attach_wire (itinerary, change->wire);
      break;
    case ITN_CHANGE_NAME:
      swap_pointers (&itinerary->name, &change->text);
      g_object_notify (G_OBJECT (itinerary), "name");
      break;
    case ITN_CHANGE_DESCRIPTION:
      swap_pointers (&itinerary->description, &change->text);
      break;
    case ITN_CHANGE_WIRE_NAME:
      swap_pointers (&change->wire->name, &change->text);
      itn_wire_emit_changed (change->wire);
      break;
    case ITN_CHANGE_NOTE:
      (change->note->owner == NULL ? itn_itinerary_attach_note
                                   : itn_itinerary_detach_note) (itinerary, change->note);
      break;
    case ITN_CHANGE_NOTE_TEXT:
      swap_pointers (&change->note->text, &change->text);
      itn_note_emit_changed (change->note);
      break;
    case ITN_CHANGE_NOTE_BOX:
      swap_note_box (change);
      itn_note_emit_changed (change->note);
      break;
    case ITN_CHANGE_PARAMETERS:
      swap_pointers (&itinerary->parameters, &change->entries);
      break;
    default:
      swap_in_node (change, change->node);
      itn_node_emit_changed (change->node);
    }
}

static void
make_change (ItnHistory *self, ItnChange *change)
{
  swap (change);
  self->alters_result |= change->kind < ITN_CHANGE_POSITION;
  for (ItnItinerary *at = change->itinerary; at != NULL; at = itn_itinerary_get_outer (at))
    if (!g_ptr_array_find (self->touched, at, NULL))
      g_ptr_array_add (self->touched, at);
}

/* Handlers may edit, so what is pending is taken before any of them runs. */
static void
announce (ItnHistory *self)
{
  g_autoptr (GPtrArray) touched = self->touched;
  gboolean alters_result = self->alters_result;

  self->touched = g_ptr_array_new ();
  self->alters_result = FALSE;
  for (guint i = 0; i < touched->len; i++)
    {
      ItnItinerary *itinerary = touched->pdata[i];

      if (itinerary->host != NULL && alters_result)
        itn_node_emit_changed (itinerary->host);
      itn_itinerary_emit_changed (itinerary, alters_result);
    }
  notify_state (self);
}

static ItnHistory *
get_history (ItnItinerary *itinerary)
{
  return itn_itinerary_get_root (itinerary)->history;
}

void
itn_edit_begin_group (ItnItinerary *itinerary)
{
  get_history (itinerary)->open_groups++;
}

void
itn_edit_end_group (ItnItinerary *itinerary)
{
  ItnHistory *self = get_history (itinerary);

  g_return_if_fail (self->open_groups > 0);
  if (--self->open_groups == 0)
    self->step_is_open = FALSE;
}

void
itn_history_begin_edit (ItnItinerary *itinerary)
{
  itn_edit_begin_group (itinerary);
  get_history (itinerary)->open_edits++;
}

void
itn_history_end_edit (ItnItinerary *itinerary)
{
  ItnHistory *self = get_history (itinerary);

  itn_edit_end_group (itinerary);
  if (--self->open_edits == 0)
    announce (self);
}

void
itn_history_apply (ItnChange change)
{
  ItnHistory *self = get_history (change.itinerary);
  ItnChange *kept = g_memdup2 (&change, sizeof change);

  if (kept->itinerary != self->owner)
    g_object_ref (kept->itinerary);
  if (kept->node != NULL)
    g_object_ref (kept->node);
  if (kept->wire != NULL)
    g_object_ref (kept->wire);
  if (kept->note != NULL)
    g_object_ref (kept->note);

  itn_history_begin_edit (change.itinerary);
  if (!self->step_is_open)
    {
      keep_steps (self, self->steps_done);
      g_array_set_size (self->step_ends, ++self->steps_done);
      self->step_is_open = TRUE;
    }
  g_ptr_array_add (self->changes, kept);
  g_array_index (self->step_ends, guint, self->steps_done - 1) = self->changes->len;
  make_change (self, kept);
  itn_history_end_edit (change.itinerary);
}

static void
replay_step (ItnHistory *self, guint step, gboolean backwards)
{
  guint start = count_changes (self, step), end = count_changes (self, step + 1);

  self->step_is_open = FALSE;
  for (guint i = start; i < end; i++)
    make_change (self, self->changes->pdata[backwards ? start + end - 1 - i : i]);
  if (self->owner->moved)
    itn_itinerary_rebase_paths (self->owner, ITN_REBASE_ONLY);
  announce (self);
}

gboolean
itn_edit_undo (ItnItinerary *itinerary)
{
  ItnHistory *self = get_history (itinerary);

  if (!itn_history_can_undo (self))
    return FALSE;
  replay_step (self, --self->steps_done, TRUE);
  return TRUE;
}

gboolean
itn_edit_redo (ItnItinerary *itinerary)
{
  ItnHistory *self = get_history (itinerary);

  if (!itn_history_can_redo (self))
    return FALSE;
  replay_step (self, self->steps_done++, FALSE);
  return TRUE;
}
