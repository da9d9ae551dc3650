/* Stored tables come back the same, and damaged ones are refused. */
#include "support/files.h"
#include "support/tables.h"

#define HEADER "n:integer,x:real,paid:boolean,tag:text,size:category,day:date,at:timestamp"
#define ROWS                                                                                       \
  " / 1,0.5,true,né,M,2024-02-29,2024-02-29 10:00:00 / ,,,,,,"                                    \
  " / -3,inf,false,'',S,0001-01-01,1969-12-31 23:59:59.5"

static GBytes *
encode_sample (GVariantType **type)
{
  g_autoptr (ItnBatch) batch = itn_test_batch (HEADER ROWS);
  g_autoptr (ItnBatch) none = itn_batch_new_empty (itn_batch_get_schema (batch));
  g_autoptr (ItnTable) table = itn_table_new ((ItnBatch *[]){ none, batch, batch }, 3);
  g_autoptr (GVariant) state = g_variant_ref_sink (itn_table_encode (table));

  *type = g_variant_type_copy (g_variant_get_type (state));
  return g_variant_get_data_as_bytes (state);
}

static ItnTable *
decode (const GVariantType *type, GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) state = g_variant_ref_sink (g_variant_new_from_bytes (type, bytes, FALSE));

  return itn_table_decode (state, error);
}

static void
test_round_trip (void)
{
  g_autoptr (GVariantType) type = NULL;
  g_autoptr (GBytes) bytes = encode_sample (&type);
  g_autoptr (ItnTable) table = decode (type, bytes, NULL);
  g_auto (ItnView) one = itn_column_view (itn_batch_get_column (itn_table_get_batch (table, 1), 4));
  g_auto (ItnView) two = itn_column_view (itn_batch_get_column (itn_table_get_batch (table, 2), 4));

  itn_assert_table (table, HEADER ROWS ROWS);
  g_assert_true (one.levels == two.levels);
}

/* Whatever is accepted must be safe to read, and be UTF-8. */
static void
test_every_byte_changed (void)
{
  static const guint8 changes[] = { 0x01, 0x08, 0x80 };
  g_autoptr (GVariantType) type = NULL;
  g_autoptr (GBytes) bytes = encode_sample (&type);
  gsize size = g_bytes_get_size (bytes);
  guint refused = 0;

  for (gsize i = 0; i < size * sizeof changes; i++)
    {
      guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
      g_autoptr (GBytes) changed = NULL;
      g_autoptr (ItnTable) table = NULL;
      g_autoptr (GError) error = NULL;
      g_autofree char *text = NULL;

      data[i % size] ^= changes[i / size];
      changed = g_bytes_new_take (data, size);
      table = decode (type, changed, &error);
      g_assert_true ((table == NULL) == (error != NULL));
      refused += table == NULL;
      text = table != NULL ? itn_test_table_to_text (table) : g_strdup ("");
      g_assert_true (g_utf8_validate (text, -1, NULL));
    }
  g_assert_cmpuint (refused, >, size / 2);
}

#define WORD(low) #low ",0,0,0,0,0,0,0"

static void
test_refusals (void)
{
  static const struct
  {
    gboolean sound;
    const char *type, *rows, *column;
  } cases[] = {
    { TRUE, "integer", "1", "[], [" WORD (1) "], [], []" },
    { FALSE, "integer", "2", "[], [" WORD (1) "], [], []" },
    { FALSE, "integer", "-1", "[], [], [], []" },
    { FALSE, "integer", "2305843009213693953", "[], [" WORD (1) "], [], []" },
    { FALSE, "integer", "1", "[1], [" WORD (1) "], [], []" },
    { FALSE, "float", "1", "[], [" WORD (1) "], [], []" },
    { TRUE, "text", "1", "[], [" WORD (0) "," WORD (2) "], [], [0xc3, 0xa9]" },
    { TRUE, "text", "1", "[], [" WORD (0) "," WORD (2) "], [], [0, 97]" },
    { FALSE, "text", "1", "[], [" WORD (0) "," WORD (3) "], [], [0xc3, 0xa9]" },
    { FALSE, "text", "1", "[], [" WORD (0) "," WORD (2) "], [], [0, 0xc3]" },
    { FALSE, "text", "1", "[" WORD (0) "], [" WORD (0) "," WORD (1) "], [], [97]" },
    { FALSE, "text", "2", "[], [" WORD (0) "," WORD (1) "," WORD (2) "], [], [0xc3, 0xa9]" },
    { FALSE, "text", "2", "[], [" WORD (0) "," WORD (3) "," WORD (2) "], [], [97, 98]" },
    { TRUE, "category", "1", "[], [1,0,0,0], [" WORD (0) "," WORD (1) "," WORD (2) "], [97, 98]" },
    { FALSE, "category", "1", "[], [2,0,0,0], [" WORD (0) "," WORD (1) "," WORD (2) "], [97, 98]" },
    { FALSE, "category", "1", "[], [1,0,0,0], [" WORD (0) "," WORD (1) "," WORD (2) "], [97, 97]" },
    { FALSE, "category", "1", "[], [0,0,0,0], [], []" },
    { FALSE, "date", "1", "[], [0,0,0,1], [], []" },
    { FALSE, "timestamp", "1", "[], [0,0,0,0,0,0,0,0x80], [], []" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("([('x', '%s')], [(%s, [(%s)])])", cases[i].type,
                                               cases[i].rows, cases[i].column);
      g_autoptr (GVariant) state =
          g_variant_parse (G_VARIANT_TYPE ("(a(ss)a(xa(ayayayay)))"), text, NULL, NULL, NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (ItnBatch) batch = itn_batch_decode (state, &error);

      if ((batch != NULL) != cases[i].sound)
        g_error ("wrong verdict on %s", text);
      if (batch == NULL)
        itn_assert_contains (error->message, "damaged");
    }
}

int
main (int argc, char **argv)
{
  itn_test_init (&argc, &argv);
  g_test_add_func ("/encoding/round-trip", test_round_trip);
  g_test_add_func ("/encoding/every-byte-changed", test_every_byte_changed);
  g_test_add_func ("/encoding/refusals", test_refusals);
  return g_test_run ();
}
