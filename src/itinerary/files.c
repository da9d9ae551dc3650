/* Loading and saving. */
#include "base/outputs.h"
#include "itinerary/history.h"
#include "itinerary/paths.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

ItnItinerary *
itn_itinerary_load (const char *path, GError **error)
{
  gboolean is_standard = g_str_equal (path, "-");
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GString) xml = g_string_new (NULL);
  g_autoptr (FILE) opened = is_standard ? NULL : fopen (path, "re");
  FILE *file = is_standard ? stdin : opened;
  char block[16384];

  /* It stops just past the limit, whatever kind of file this is. */
  while (file != NULL && !feof (file) && !ferror (file) && xml->len <= ITN_MAX_FILE_BYTES)
    g_string_append_len (xml, block, (gssize) fread (block, 1, sizeof block, file));
  if (file == NULL || ferror (file))
    {
      itn_fail_errno (error, _ ("Cannot read %s"), name);
      return NULL;
    }
  return itn_itinerary_read (xml->str, xml->len, is_standard ? NULL : path, error);
}

static gboolean
replace_file (const char *path, const char *xml, GError **error)
{
  g_autoptr (ItnOutputs) outputs = itn_outputs_new ();
  ItnOutput *output = itn_outputs_get (outputs, path, ITN_OUTPUT_REPLACE, 0, "", error);

  return output != NULL && itn_output_write (output, xml, strlen (xml), error) &&
         itn_outputs_publish (outputs, error);
}

void
itn_itinerary_move_to (ItnItinerary *self, const char *path)
{
  const char *old_folder = self->folder;
  gboolean had_file = self->path != NULL;

  itn_itinerary_set_path (self, path);
  self->moved |= self->folder != old_folder;
  itn_itinerary_rebase_paths (self, had_file ? ITN_REBASE_FOR_SAVING : ITN_REBASE_FOR_FIRST_SAVE);
}

gboolean
itn_itinerary_save (ItnItinerary *self, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *real = itn_find_real_path (absolute);
  g_autoptr (ItnItinerary) read_back = NULL;
  g_autoptr (ItnItinerary) copy = NULL;
  g_autofree char *xml = NULL;

  self = itn_itinerary_get_root (self);
  if (g_strcmp0 (self->real_path, real) != 0 && itn_itinerary_links_to (self, absolute))
    return itn_fail (error, ITN_ERROR_ITINERARY,
                     _ ("Not saved: it links to %s, so it would replace that and contain itself. "
                        "Choose another name."),
                     absolute);

  /* A copy goes first, so that a failure leaves the document as it was. */
  copy = itn_itinerary_copy (self);
  itn_itinerary_move_to (copy, absolute);
  xml = itn_itinerary_to_xml (copy);

  /* Edits can go past the limits of the format. */
  read_back = itn_itinerary_parse (xml, absolute, error);
  if (read_back == NULL)
    {
      g_prefix_error (error, _ ("Not saved, as it could not be opened again: "));
      return FALSE;
    }
  if (!replace_file (absolute, xml, error))
    return FALSE;
  itn_itinerary_move_to (self, absolute);
  itn_history_mark_saved (self->history);
  return TRUE;
}
