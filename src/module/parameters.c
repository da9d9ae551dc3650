#include "module/parameters.h"

#include <glib/gi18n.h>
#include <itinera/base/error.h>

/* Parameters that quote each other could otherwise double a text at every level of nesting. */
#define MAX_EXPANDED_BYTES (16 << 20)

typedef struct
{
  char *value;
  char *folder;
  ItnParameterOrigin origin;
} Parameter;

struct _ItnParameters
{
  gint references;
  ItnParameters *outer;
  GHashTable *by_name;
};

/* A text with its parameters filled in, and what was learnt on the way. */
typedef struct
{
  GString *text;
  const Parameter *leading; /* the parameter that the text starts with */
  gboolean has_data;        /* some part came through an Inlet */
  const char *stray;        /* data that would lead a path out of its folder */
} Expansion;

static void
parameter_free (gpointer data)
{
  Parameter *parameter = data;

  g_free (parameter->value);
  g_free (parameter->folder);
  g_free (parameter);
}

ItnParameters *
itn_parameters_new (ItnParameters *outer)
{
  ItnParameters *self = g_new (ItnParameters, 1);

  self->references = 1;
  self->outer = outer != NULL ? itn_parameters_ref (outer) : NULL;
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, parameter_free);
  return self;
}

ItnParameters *
itn_parameters_ref (ItnParameters *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
itn_parameters_unref (ItnParameters *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  g_clear_pointer (&self->outer, itn_parameters_unref);
  g_hash_table_unref (self->by_name);
  g_free (self);
}

void
itn_parameters_set (ItnParameters *self,
                    const char *name,
                    const char *value,
                    const char *folder,
                    ItnParameterOrigin origin)
{
  Parameter *parameter = g_new (Parameter, 1);

  *parameter = (Parameter){ g_strdup (value != NULL ? value : ""), g_strdup (folder), origin };
  g_hash_table_replace (self->by_name, g_strdup (name), parameter);
}

static const Parameter *
find_parameter (ItnParameters *self, const char *name)
{
  const Parameter *parameter = NULL;

  for (; self != NULL && parameter == NULL; self = self->outer)
    parameter = g_hash_table_lookup (self->by_name, name);
  return parameter;
}

/* Reads the ${name} at `cursor`, and moves past it. */
static const Parameter *
read_reference (ItnParameters *self, const char **cursor, GError **error)
{
  const char *start = *cursor + 2;
  const char *end = strchr (start, '}');
  g_autofree char *name = NULL;
  const Parameter *parameter;

  if (end == NULL)
    {
      *cursor = start + strlen (start);
      itn_fail (error, ITN_ERROR_PROPERTY,
                _ ("\"${\" has no closing \"}\". Write \"$${\" for the characters themselves."));
      return NULL;
    }
  *cursor = end + 1;
  name = g_strndup (start, end - start);
  parameter = find_parameter (self, name);
  if (parameter == NULL)
    itn_fail (error, ITN_ERROR_PROPERTY,
              _ ("The parameter \"%s\" has no value. Give it one in the itinerary."), name);
  return parameter;
}

gboolean
itn_parameters_are_pending (ItnParameters *self, const char *text)
{
  for (const char *at = text; (at = strstr (at, "${")) != NULL;)
    {
      const Parameter *parameter = NULL;

      if (at > text && at[-1] == '$')
        at += 2;
      else
        parameter = read_reference (self, &at, NULL);
      if (parameter != NULL && parameter->origin == ITN_PARAMETER_PENDING)
        return TRUE;
    }
  return FALSE;
}

/* The marks that quote text in a property of this kind, the usual one first. */
static const char *
get_quotes (ItnPropertyKind kind)
{
  switch (kind)
    {
    case ITN_PROPERTY_EXPRESSION:
      return "'\"";
    case ITN_PROPERTY_LIST:
    case ITN_PROPERTY_PAIRS:
    case ITN_PROPERTY_COLUMNS:
      return "\"";
    default:
      return "";
    }
}

/* A value must not close the quotes that it stands in, and data must never be read as syntax. */
static void
append_value (GString *out, const Parameter *parameter, char open_quote, char usual_quote)
{
  gboolean wrap = open_quote == 0 && usual_quote != 0 && parameter->origin != ITN_PARAMETER_TYPED;
  char quote = wrap ? usual_quote : open_quote;

  if (wrap)
    g_string_append_c (out, quote);
  for (const char *at = parameter->value; *at != '\0'; at++)
    {
      if (*at == quote)
        g_string_append_c (out, quote);
      g_string_append_c (out, *at);
    }
  if (wrap)
    g_string_append_c (out, quote);
}

static gboolean
names_a_folder (const char *value)
{
  return strchr (value, '/') != NULL || g_str_equal (value, "..") || g_str_equal (value, ".");
}

static gboolean
expand (ItnParameters *self, const char *text, const char *quotes, Expansion *out, GError **error)
{
  char open_quote = 0;

  for (const char *at = text; *at != '\0';)
    {
      gboolean leads = at == text;
      const Parameter *parameter;

      if (g_str_has_prefix (at, "$${"))
        at++;
      else if (g_str_has_prefix (at, "${"))
        {
          if ((parameter = read_reference (self, &at, error)) == NULL)
            return FALSE;
          if (leads)
            out->leading = parameter;
          out->has_data |= parameter->origin != ITN_PARAMETER_TYPED;
          if (parameter->origin == ITN_PARAMETER_DATA && names_a_folder (parameter->value))
            out->stray = parameter->value;
          append_value (out->text, parameter, open_quote, quotes[0]);
          if (out->text->len > MAX_EXPANDED_BYTES)
            return itn_fail (error, ITN_ERROR_LIMIT,
                             _ ("With its parameters filled in, the text is over %d MB long."),
                             MAX_EXPANDED_BYTES >> 20);
          continue;
        }

      if (*at == open_quote)
        open_quote = 0;
      else if (open_quote == 0 && strchr (quotes, *at) != NULL)
        open_quote = *at;
      g_string_append_c (out->text, *at++);
    }
  return TRUE;
}

static const char *
get_folder (const Expansion *expansion, const char *usual)
{
  const Parameter *leading = expansion->leading;

  return leading != NULL && leading->folder != NULL ? leading->folder : usual;
}

static char *
resolve_path (const Expansion *expansion, const char *folder, GError **error)
{
  const Parameter *leading = expansion->leading;
  gboolean is_data = leading != NULL && leading->origin == ITN_PARAMETER_DATA;
  const char *path = expansion->text->str;
  g_autofree char *whole = NULL;

  if (expansion->stray != NULL)
    {
      itn_fail (error, ITN_ERROR_PROPERTY,
                _ ("The value \"%s\" cannot be part of a file's name, as it would name a folder."),
                expansion->stray);
      return NULL;
    }
  if (*path == '\0' || (!is_data && g_str_equal (path, "-")))
    return g_strdup (path);

  if (!is_data && g_str_has_prefix (path, "~/"))
    whole = g_build_filename (g_get_home_dir (), path + 2, NULL);
  else if (!is_data && g_path_is_absolute (path))
    whole = g_strdup (path);
  else
    whole = g_build_filename (get_folder (expansion, folder), path, NULL);

  /* After a symbolic link, only the system knows where ".." leads. */
  return strstr (whole, "/../") != NULL ? g_steal_pointer (&whole)
                                        : g_canonicalize_filename (whole, NULL);
}

char *
itn_parameters_expand (
    ItnParameters *self, const char *text, ItnPropertyKind kind, const char *folder, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Expansion expansion = { out };

  if (!expand (self, text, get_quotes (kind), &expansion, error))
    return NULL;
  if (kind == ITN_PROPERTY_PATH)
    return resolve_path (&expansion, folder, error);
  return g_strdup (out->str);
}

gboolean
itn_parameters_pass (ItnParameters *self,
                     const char *name,
                     const char *text,
                     const char *folder,
                     ItnParameters *source,
                     GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Expansion expansion = { out };
  ItnParameterOrigin origin = ITN_PARAMETER_TYPED;

  if (!expand (source, text, "", &expansion, error))
    return FALSE;

  if (itn_parameters_are_pending (source, text))
    origin = ITN_PARAMETER_PENDING;
  else if (expansion.leading != NULL && strchr (text, '}')[1] == '\0')
    origin = expansion.leading->origin;
  else if (expansion.has_data)
    origin = expansion.stray != NULL ? ITN_PARAMETER_DATA : ITN_PARAMETER_PATH;
  itn_parameters_set (self, name, out->str, get_folder (&expansion, folder), origin);
  return TRUE;
}
