#include "support/files.h"
#include <itinera/itinera.h>

static void
test_fit (void)
{
  g_assert_true (itn_port_types_fit (&itn_classifier_type, &itn_model_type));
  g_assert_true (itn_port_types_fit (&itn_model_type, &itn_classifier_type));
  g_assert_true (itn_port_types_fit (&itn_any_type, &itn_clusterer_type));
  g_assert_false (itn_port_types_fit (&itn_classifier_type, &itn_regressor_type));
  g_assert_false (itn_port_types_fit (&itn_text_type, &itn_path_type));
}

static void
test_types_look_different (void)
{
  const ItnPortType *const *types = itn_registry_get_port_types ();

  for (guint i = 0; types[i] != NULL; i++)
    for (guint j = 0; j < i; j++)
      {
        g_assert_cmpuint (types[i]->colour, !=, types[j]->colour);
        g_assert_cmpint (types[i]->shape, !=, types[j]->shape);
      }
}

static void
test_encoding (void)
{
  g_autoptr (ItnValue) integer = itn_value_new_integer (9007199254740993);
  g_autoptr (ItnValue) path = itn_value_new_path ("/caf\xe9");
  g_autoptr (ItnValue) integer_copy = itn_value_dup (integer, NULL);
  g_autoptr (ItnValue) path_copy = itn_value_dup (path, NULL);
  g_autofree char *digits = itn_value_describe (integer_copy);
  g_autoptr (GVariant) unknown = g_variant_ref_sink (g_variant_new_parsed ("('sound', <1>)"));
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (digits, ==, "9007199254740993");
  g_assert_true (itn_value_get_type (path_copy) == &itn_path_type);
  g_assert_cmpstr (itn_value_get_text (path_copy), ==, "/caf\xe9");
  g_assert_null (itn_value_decode (unknown, &error));
  itn_assert_contains (error->message, "\"sound\"");
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/values/fit", test_fit);
  g_test_add_func ("/values/types-look-different", test_types_look_different);
  g_test_add_func ("/values/encoding", test_encoding);
  return g_test_run ();
}
