#include "writing.h"

ItnOutput *
try_output (
    ItnOutputs *outputs, const char *name, ItnOutputMode mode, guint64 owner, GError **error)
{
  const char *home = g_get_home_dir ();
  g_autofree char *path = name[0] == '/' ? g_strdup (name) : g_build_filename (home, name, NULL);

  g_assert_no_errno (g_mkdir_with_parents (home, 0700));
  return itn_outputs_get (outputs, path, mode, owner, owner == 1 ? "First" : "Second", error);
}

void
put (ItnOutputs *outputs, const char *name, ItnOutputMode mode, const char *text)
{
  g_autoptr (GError) error = NULL;
  ItnOutput *output = try_output (outputs, name, mode, 1, &error);

  g_assert_no_error (error);
  itn_output_write (output, text, strlen (text), &error);
  g_assert_no_error (error);
}

void
publish (ItnOutputs *outputs)
{
  g_autoptr (GError) error = NULL;

  itn_outputs_publish (outputs, &error);
  g_assert_no_error (error);
}

void
assert_listing (const char *folder, const char *expected)
{
  g_autofree char *listing = itn_test_list_folder (folder);

  g_assert_cmpstr (listing, ==, expected);
}
