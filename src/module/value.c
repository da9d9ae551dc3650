#include <glib/gi18n.h>
#include <itinera/base/error.h>
#include <itinera/base/text.h>
#include <itinera/module/module.h>

typedef struct
{
  gboolean is_integer;
  union
  {
    gint64 integer;
    double real;
  };
} Number;

struct _ItnValue
{
  gint references;
  const ItnPortType *type;
  gpointer data;
  Number number; /* a number's `data` points here, which saves an allocation a firing */
};

gboolean
itn_port_type_is_a (const ItnPortType *type, const ItnPortType *wide)
{
  while (type != NULL && type != wide)
    type = type->wider;
  return type != NULL;
}

gboolean
itn_port_types_fit (const ItnPortType *output, const ItnPortType *input)
{
  return itn_port_type_is_a (output, input) || itn_port_type_is_a (input, output);
}

static gsize
number_get_bytes (gpointer data)
{
  return 0;
}

static GVariant *
number_encode (gpointer data)
{
  const Number *number = data;

  return number->is_integer ? g_variant_new_int64 (number->integer)
                            : g_variant_new_double (number->real);
}

static gpointer
number_decode (GVariant *state, GError **error)
{
  Number number = { .is_integer = g_variant_is_of_type (state, G_VARIANT_TYPE_INT64) };

  if (number.is_integer)
    number.integer = g_variant_get_int64 (state);
  else if (g_variant_is_of_type (state, G_VARIANT_TYPE_DOUBLE))
    number.real = g_variant_get_double (state);
  else
    {
      itn_fail (error, ITN_ERROR_DATA, _ ("A stored number is damaged."));
      return NULL;
    }
  return g_memdup2 (&number, sizeof number);
}

static char *
number_describe (gpointer data)
{
  const Number *number = data;
  char text[ITN_FORMAT_SIZE];

  return g_strndup (text, number->is_integer ? itn_format_integer (number->integer, text)
                                             : itn_format_real (number->real, text));
}

static const ItnDataClass number_class = {
  g_free, number_get_bytes, number_encode, number_decode, number_describe,
};

const ItnPortType itn_number_type = {
  "number", &itn_any_type, 0x26a269, ITN_SHAPE_DIAMOND, &number_class,
};

ItnValue *
itn_value_new_take (const ItnPortType *type, gpointer data)
{
  ItnValue *self = g_new (ItnValue, 1);

  self->references = 1;
  self->type = type;
  self->data = data;
  return self;
}

static ItnValue *
value_new_number (Number number)
{
  ItnValue *self = itn_value_new_take (&itn_number_type, NULL);

  self->number = number;
  self->data = &self->number;
  return self;
}

ItnValue *
itn_value_new_real (double number)
{
  return value_new_number ((Number){ .real = number });
}

ItnValue *
itn_value_new_integer (gint64 number)
{
  return value_new_number ((Number){ .is_integer = TRUE, .integer = number });
}

ItnValue *
itn_value_new_table (ItnTable *table)
{
  return itn_value_new_take (&itn_table_type, table);
}

ItnValue *
itn_value_new_text (const char *text)
{
  return itn_value_new_take (&itn_text_type, g_strdup (text));
}

ItnValue *
itn_value_new_path (const char *path)
{
  return itn_value_new_take (&itn_path_type, g_strdup (path));
}

ItnValue *
itn_value_ref (ItnValue *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_value_unref (ItnValue *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  if (self->data != &self->number)
    self->type->data_class->free (self->data);
  g_free (self);
}

ItnValue *
itn_value_dup (ItnValue *self, GError **error)
{
  g_autoptr (GVariant) state = NULL;

  if (self->type == &itn_table_type)
    return itn_value_new_table (itn_table_dup (self->data));

  /* Serialising cuts every tie to the original's memory. */
  state = g_variant_ref_sink (itn_value_encode (self));
  g_variant_get_data (state);
  return itn_value_decode (state, error);
}

const ItnPortType *
itn_value_get_type (ItnValue *self)
{
  return self->type;
}

gsize
itn_value_get_bytes (ItnValue *self)
{
  return sizeof *self + self->type->data_class->get_bytes (self->data);
}

gpointer
itn_value_get_data (ItnValue *self)
{
  return self->data;
}

ItnTable *
itn_value_get_table (ItnValue *self)
{
  g_assert (self->type == &itn_table_type);
  return self->data;
}

const char *
itn_value_get_text (ItnValue *self)
{
  g_assert (self->type == &itn_text_type || self->type == &itn_path_type);
  return self->data;
}

double
itn_value_get_real (ItnValue *self)
{
  const Number *number = self->data;

  g_assert (self->type == &itn_number_type);
  return number->is_integer ? (double) number->integer : number->real;
}

gboolean
itn_value_get_integer (ItnValue *self, gint64 *integer)
{
  const Number *number = self->data;

  g_assert (self->type == &itn_number_type);
  if (number->is_integer)
    *integer = number->integer;
  return number->is_integer;
}

char *
itn_value_describe (ItnValue *self)
{
  return self->type->data_class->describe (self->data);
}

GVariant *
itn_value_encode (ItnValue *self)
{
  return g_variant_new ("(sv)", self->type->name, self->type->data_class->encode (self->data));
}

ItnValue *
itn_value_decode (GVariant *state, GError **error)
{
  g_autoptr (GVariant) contents = NULL;
  const char *name = "";
  const ItnPortType *type;
  gpointer data;

  if (g_variant_is_of_type (state, G_VARIANT_TYPE ("(sv)")))
    g_variant_get (state, "(&sv)", &name, &contents);
  type = itn_registry_find_port_type (name);
  if (type == NULL || type->data_class == NULL)
    {
      itn_fail (error, ITN_ERROR_DATA, _ ("A stored value has the unknown type \"%s\"."), name);
      return NULL;
    }
  data = type->data_class->decode (contents, error);
  return data != NULL ? itn_value_new_take (type, data) : NULL;
}
