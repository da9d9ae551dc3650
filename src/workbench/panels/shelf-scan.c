#include "workbench/panels/shelf-scan.h"

#include "itinerary/wiring.h"
#include <glib/gi18n.h>

/* Each is watched, and watches are scarce. */
#define MAX_FOLDERS 100

static const ItnShelfWords words[] = {
  [ITN_SHELF_ITINERARIES] = { ".itn", N_ ("Itineraries"), N_ ("My Itineraries"),
                              N_ ("None yet. Save an itinerary in your folder, which the button "
                                  "above opens, to use it as a module in others."),
                              N_ ("Search itineraries"), N_ ("No itinerary matches.") },
  [ITN_SHELF_MODELS] = { ".itnmodel", N_ ("Models"), N_ ("My Models"),
                         N_ ("None yet. After a run, click a model’s output and save it from "
                             "the Results panel."),
                         N_ ("Search models"), N_ ("No model matches.") },
  [ITN_SHELF_VIEWS] = { ".itnview", N_ ("Visualizations"), N_ ("My Visualizations"),
                        N_ ("None yet. After a run, save a table or a text from the Results "
                            "panel."),
                        N_ ("Search visualizations"), N_ ("No visualization matches.") },
};

typedef struct
{
  ItnListing *listing;
  const ItnShelfWords *words;
  gboolean own;
} Scan;

const ItnShelfWords *
itn_shelf_get_words (ItnShelf shelf)
{
  return &words[shelf];
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return strcmp (g_object_get_data (*(GObject **) a, "key"),
                 g_object_get_data (*(GObject **) b, "key"));
}

/* GFileInfos, in the order that a person would give them. */
static GPtrArray *
read_folder (const char *path, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, "standard::name,standard::type,standard::is-symlink", 0, NULL, error);
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_object_unref);
  GFileInfo *info;

  while (children != NULL && (info = g_file_enumerator_next_file (children, NULL, error)) != NULL)
    {
      g_autofree char *name = g_filename_display_name (g_file_info_get_name (info));
      g_autofree char *folded = g_utf8_casefold (name, -1);

      g_object_set_data_full (G_OBJECT (info), "key", g_utf8_collate_key_for_filename (folded, -1),
                              g_free);
      g_ptr_array_add (entries, info);
    }
  g_ptr_array_sort (entries, compare_entries);
  return entries;
}

/* An example goes by the name that it gives itself. */
static void
read_title (ItnResource *resource)
{
  g_autoptr (ItnItinerary) itinerary = itn_itinerary_load (resource->path, NULL);
  const char *name = itinerary != NULL ? itn_itinerary_get_name (itinerary) : NULL;

  if (name == NULL || *name == '\0')
    return;
  g_free (resource->title);
  resource->title = g_strdup (name);
  if (*itn_itinerary_get_description (itinerary) == '\0')
    return;
  g_free (resource->tip);
  resource->tip = g_strdup (itn_itinerary_get_description (itinerary));
}

static void
add_file (const Scan *scan, const char *group, const char *path)
{
  g_autofree char *title = g_filename_display_basename (path);
  char *extension = strrchr (title, '.');
  ItnResource *resource;

  /* Paths travel in actions as text. */
  if (extension == NULL || g_ascii_strcasecmp (extension, scan->words->extension) != 0 ||
      !g_utf8_validate (path, -1, NULL))
    return;
  *extension = '\0';
  resource =
      itn_resources_add (scan->listing->resources, group, title, itn_file_get_module_type (path));
  resource->path = g_strdup (path);
  resource->tip = g_filename_display_name (path);
  resource->own = scan->own;
  if (!scan->own && scan->words == &words[ITN_SHELF_ITINERARIES])
    read_title (resource);
}

/* A folder that is not there yet will be seen to appear in the nearest one that is. */
static void
add_watch (const Scan *scan, const char *path)
{
  char *folder = g_strdup (path);

  while (!g_file_test (folder, G_FILE_TEST_IS_DIR) && !g_str_equal (folder, "/"))
    {
      g_autofree char *inner = folder;

      folder = g_path_get_dirname (inner);
    }
  g_ptr_array_add (scan->listing->folders, folder);
}

static void
scan_folder (const Scan *scan, const char *folder, const char *group, gboolean is_top)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) entries = read_folder (folder, &error);
  g_autoptr (GPtrArray) inner = g_ptr_array_new_with_free_func (g_free);

  add_watch (scan, folder);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    itn_resources_add (scan->listing->resources, group, error->message, NULL);
  for (guint i = 0; i < entries->len; i++)
    {
      GFileInfo *info = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, g_file_info_get_name (info), NULL);

      if (*g_file_info_get_name (info) == '.')
        continue;
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR)
        add_file (scan, group, path);
      else if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY && scan->own &&
               !g_file_info_get_is_symlink (info))
        g_ptr_array_add (inner, g_steal_pointer (&path));
    }
  for (guint i = 0; i < inner->len && scan->listing->folders->len < MAX_FOLDERS; i++)
    {
      g_autofree char *name = g_filename_display_basename (inner->pdata[i]);
      g_autofree char *heading = is_top ? g_strdup (name) : g_strjoin (" / ", group, name, NULL);

      scan_folder (scan, inner->pdata[i], heading, FALSE);
    }
}

ItnListing *
itn_shelf_scan (ItnShelf shelf)
{
  g_autofree char *own = itn_library_dup_folder (shelf, FALSE);
  g_autofree char *shipped = itn_library_dup_folder (shelf, TRUE);
  ItnListing *listing = g_new (ItnListing, 1);
  const char *own_title = _ (words[shelf].own_title);

  listing->resources = itn_resources_new ();
  listing->folders = g_ptr_array_new_with_free_func (g_free);
  scan_folder (&(Scan){ listing, &words[shelf], TRUE }, own, own_title, TRUE);
  if (listing->resources->len == 0)
    itn_resources_add (listing->resources, own_title, _ (words[shelf].advice), NULL);
  scan_folder (&(Scan){ listing, &words[shelf], FALSE }, shipped, _ ("Examples"), TRUE);
  return listing;
}

void
itn_listing_free (ItnListing *self)
{
  g_clear_pointer (&self->resources, g_ptr_array_unref);
  g_ptr_array_unref (self->folders);
  g_free (self);
}
