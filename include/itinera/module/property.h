/* A module's properties. Each is text in the file, and a typed field in the module's settings.
 * One declaration gives the editor, the XML, --set and the reference.
 */
#pragma once

#include <itinera/expression/expression.h>

G_BEGIN_DECLS

/* Beside each kind, the type of its field. */
typedef enum
{
  ITN_PROPERTY_TEXT,       /* char *, never NULL */
  ITN_PROPERTY_BOOLEAN,    /* gboolean */
  ITN_PROPERTY_INTEGER,    /* gint64 */
  ITN_PROPERTY_REAL,       /* double */
  ITN_PROPERTY_CHOICE,     /* int: an index in `choices` */
  ITN_PROPERTY_PATH,       /* char *: absolute, or "-"; NULL if empty */
  ITN_PROPERTY_LIST,       /* GStrv, from `a, b, "c,d"` */
  ITN_PROPERTY_PAIRS,      /* GStrv of name, value, name, value, from `a: 1, b: 2` */
  ITN_PROPERTY_COLUMN,     /* ItnColumnName */
  ITN_PROPERTY_COLUMNS,    /* ItnColumnNames, from a list */
  ITN_PROPERTY_EXPRESSION, /* ItnExpression *; NULL if empty */
} ItnPropertyKind;

/* Before each firing the engine looks columns up, and binds formulas, in the table on the input
 * that `input` names. */
typedef struct
{
  char *name; /* NULL if empty */
  int index;  /* -1 if empty */
} ItnColumnName;

typedef struct
{
  guint count;
  GStrv names;
  int *indexes;
} ItnColumnNames;

typedef struct
{
  const char *name;
  const char *title;
} ItnChoice;

#define ITN_CHOICES(...) ((const ItnChoice[]){ __VA_ARGS__, { NULL } })
#define ITN_TYPE_BIT(type) (1u << (type))

typedef struct
{
  const char *name;
  ItnPropertyKind kind;
  gsize offset;
  const char *title;
  const char *help;
  const char *preset;  /* the default, as text; NULL is empty, zero, false or the first choice */
  const char *example; /* shown as a hint, and used by the conformance test */
  gboolean required;   /* may not be empty */
  gboolean advanced;   /* folded away in the editor */
  gboolean fixed;      /* decides ports or wiring, so it cannot hold a ${parameter} */

  double minimum, maximum;  /* numbers; unbounded if both are zero */
  const ItnChoice *choices; /* choices; for pairs, what a value may be */
  gboolean writes;          /* paths: the file is written, not read */
  const char *extension;    /* paths: what a file chooser offers first */
  const char *also;         /* paths: the format's other extensions, parted by spaces */
  const char *replaced_by;  /* an optional input that, when connected, stands in for this */
  const char *input;        /* columns and formulas; NULL is the first table input */
  guint accepts;            /* columns: ITN_TYPE_BITs; zero is all */
  ItnType gives;            /* formulas; zero is any */
  const char *names_from;   /* lists and pairs: the module's own output whose columns they name */
  const char *item;         /* lists and pairs: what an item, or a pair's value, is; for editors */
} ItnProperty;

/* One entry of a module's properties, which end with { NULL }:
 *   ITN_PROPERTY (EXPRESSION, "keep", Settings, keep, .title = N_("Keep rows where"))
 */
#define ITN_PROPERTY(KIND, NAME, Struct, field, ...)                                               \
  {                                                                                                \
    .name = (NAME), .kind = ITN_PROPERTY_##KIND, .offset = offsetof (Struct, field), __VA_ARGS__   \
  }

/* The file of a reader or writer: the field `path`, for which the input "path" can stand in. */
#define ITN_FILE_PROPERTY(Struct, EXTENSION, ...)                                                  \
  ITN_PROPERTY (PATH, "path", Struct, path, .title = N_ ("File"), .required = TRUE,                \
                .replaced_by = "path", .extension = (EXTENSION), __VA_ARGS__)

/* The default as the file spells it. Never NULL. */
const char *itn_property_get_default (const ItnProperty *self);

/* Lists and pairs as text. Commas or line ends part the items; double quotes protect one. */
GStrv itn_list_parse (const char *text, GError **error);
char *itn_list_format (const char *const *items);
GStrv itn_pairs_parse (const char *text, GError **error);
char *itn_pairs_format (const char *const *pairs);

G_END_DECLS
