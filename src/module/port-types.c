/* The port types for tables, texts and paths. Numbers are in value.c. */
#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/module/value.h>

static void
table_free (gpointer data)
{
  itn_table_unref (data);
}

static gsize
table_get_bytes (gpointer data)
{
  return itn_table_get_bytes (data);
}

static GVariant *
table_encode (gpointer data)
{
  return itn_table_encode (data);
}

static gpointer
table_decode (GVariant *state, GError **error)
{
  return itn_table_decode (state, error);
}

static char *
table_describe (gpointer data)
{
  gint64 rows = itn_table_get_n_rows (data);
  guint columns = itn_schema_get_n_columns (itn_table_get_schema (data));

  return g_strdup_printf ("%" G_GINT64_FORMAT " %s, %u %s", rows, ngettext ("row", "rows", rows),
                          columns, ngettext ("column", "columns", columns));
}

static gsize
text_get_bytes (gpointer data)
{
  return strlen (data);
}

/* As bytes, because a path need not be UTF-8. */
static GVariant *
text_encode (gpointer data)
{
  return g_variant_new_bytestring (data);
}

static gpointer
text_decode (GVariant *state, GError **error)
{
  if (g_variant_is_of_type (state, G_VARIANT_TYPE_BYTESTRING))
    return g_variant_dup_bytestring (state, NULL);
  itn_fail (error, ITN_ERROR_DATA, _ ("A stored text is damaged."));
  return NULL;
}

static char *
text_describe (gpointer data)
{
  return g_utf8_make_valid (data, -1);
}

static const ItnDataClass table_class = {
  table_free, table_get_bytes, table_encode, table_decode, table_describe,
};

static const ItnDataClass text_class = {
  g_free, text_get_bytes, text_encode, text_decode, text_describe,
};

const ItnPortType itn_any_type = { "any", NULL, 0x8b8e8f, ITN_SHAPE_RING };
const ItnPortType itn_table_type = {
  "table", &itn_any_type, 0x3584e4, ITN_SHAPE_SQUARE, &table_class,
};
const ItnPortType itn_text_type = {
  "text", &itn_any_type, 0xe5a50a, ITN_SHAPE_CIRCLE, &text_class,
};
const ItnPortType itn_path_type = {
  "path", &itn_any_type, 0x986a44, ITN_SHAPE_ARROW, &text_class,
};
const ItnPortType itn_chart_type = { "chart", &itn_any_type, 0xe66100, ITN_SHAPE_BAR };
