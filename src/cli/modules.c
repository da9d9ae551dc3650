/* itinera modules: the reference, straight from the descriptors. */
#include "cli/console.h"

#include "itinerary/itinerary.h"

#include <itinera/itinera.h>

#define LINE_WIDTH 80
#define INDENT 6

static const char *const kind_names[] = {
  [ITN_PROPERTY_TEXT] = N_ ("text"),          [ITN_PROPERTY_BOOLEAN] = N_ ("true or false"),
  [ITN_PROPERTY_INTEGER] = N_ ("integer"),    [ITN_PROPERTY_REAL] = N_ ("number"),
  [ITN_PROPERTY_CHOICE] = N_ ("choice"),      [ITN_PROPERTY_PATH] = N_ ("path"),
  [ITN_PROPERTY_LIST] = N_ ("list"),          [ITN_PROPERTY_PAIRS] = N_ ("list of name: value"),
  [ITN_PROPERTY_COLUMN] = N_ ("column"),      [ITN_PROPERTY_COLUMNS] = N_ ("list of columns"),
  [ITN_PROPERTY_EXPRESSION] = N_ ("formula"),
};

static void
print_wrapped (const char *text, int indent)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? _ (text) : "", "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (lines[i], " ", -1);
      guint column = 0;

      for (guint w = 0; words[w] != NULL; w++)
        {
          guint width = itn_console_measure (words[w]);

          if (column > 0 && column + 1 + width > LINE_WIDTH)
            {
              putchar ('\n');
              column = 0;
            }
          printf ("%*s%s", column == 0 ? indent : 1, "", words[w]);
          column += width + (column == 0 ? indent : 1);
        }
      putchar ('\n');
    }
}

static void
print_ports (const char *heading, const ItnPort *ports)
{
  if (itn_ports_count (ports) > 0)
    printf ("\n%s\n", heading);
  for (const ItnPort *port = ports; port != NULL && port->name != NULL; port++)
    {
      if (port->grows)
        printf ("  %s1, %s2, ...", port->name, port->name);
      else
        printf ("  %s", port->name);
      printf (" (%s%s%s)\n", port->type->name, port->optional ? _ (", optional") : "",
              port->yields == ITN_YIELDS_MANY ? _ (", many values") : "");
      print_wrapped (port->help, INDENT);
    }
}

static void
print_detail (const char *name, const char *value)
{
  g_autofree char *safe = itn_console_defuse (value != NULL ? value : "", FALSE);

  if (*safe != '\0')
    printf ("%*s%s: %s\n", INDENT, "", name, safe);
}

static void
print_property (const ItnProperty *property)
{
  g_autoptr (GString) choices = g_string_new (NULL);

  printf ("  %s (%s%s): %s\n", property->name, _ (kind_names[property->kind]),
          property->required ? _ (", required") : "", _ (property->title));
  print_wrapped (property->help, INDENT);
  for (const ItnChoice *choice = property->choices; choice && choice->name; choice++)
    g_string_append_printf (choices, "%s%s", choices->len > 0 ? ", " : "", choice->name);
  print_detail (_ ("Choices"), choices->str);
  if (property->minimum != 0 || property->maximum != 0)
    {
      g_autofree char *range =
          g_strdup_printf (_ ("%.15g to %.15g"), property->minimum, property->maximum);

      print_detail (_ ("Range"), range);
    }
  print_detail (_ ("Default"), itn_property_get_default (property));
  print_detail (_ ("Example"), property->example);
  print_detail (_ ("Replaced by the input"), property->replaced_by);
}

static void
print_module (const ItnModuleType *type)
{
  guint count = itn_module_type_count_properties (type);

  printf ("%s: %s (%s)\n\n", type->name, _ (type->title), itn_kind_get_title (type->kind));
  print_wrapped (type->summary, 0);
  putchar ('\n');
  print_wrapped (type->help, 0);
  print_ports (_ ("Inputs"), type->inputs);
  print_ports (_ ("Outputs"), type->outputs);
  if (count > 0)
    printf ("\n%s\n", _ ("Properties"));
  for (guint i = 0; i < count; i++)
    print_property (&type->properties[i]);
}

static void
print_list (void)
{
  const ItnModuleType *const *types = itn_registry_get_modules ();
  int width = 0;

  for (guint i = 0; types[i] != NULL; i++)
    width = MAX (width, (int) strlen (types[i]->name));
  for (guint i = 0; types[i] != NULL; i++)
    {
      if (i == 0 || types[i]->kind != types[i - 1]->kind)
        printf ("%s%s\n", i > 0 ? "\n" : "", itn_kind_get_title (types[i]->kind));
      printf ("  %-*s  %s\n", width, types[i]->name, _ (types[i]->summary));
    }
}

ItnExit
itn_command_modules (const ItnArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  const ItnModuleType *type;

  if (arguments->operands[0] == NULL)
    {
      print_list ();
      return ITN_EXIT_DONE;
    }
  type = itn_require_module_type (arguments->operands[0], &error);
  if (type == NULL)
    return itn_console_fail (ITN_EXIT_USAGE, "%s", error->message);
  print_module (type);
  return ITN_EXIT_DONE;
}
