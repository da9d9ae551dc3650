#include "model.h"

#include <math.h>

typedef enum
{
  NUMBERS,
  TRUTHS,
  TEXTS,
  TIMES,
} Family;

typedef struct
{
  GRand *random;
  Model *const *columns;
} Maker;

static const Family families[] = {
  [ITN_INTEGER] = NUMBERS, [ITN_REAL] = NUMBERS, [ITN_BOOLEAN] = TRUTHS,  [ITN_TEXT] = TEXTS,
  [ITN_CATEGORY] = TEXTS,  [ITN_DATE] = TIMES,   [ITN_TIMESTAMP] = TIMES,
};

// clang-format off
#define NUMBER(value) { .number = (value), .text = #value }
#define TEXTS_POOL \
  { { .text = "" }, { .text = "a" }, { .text = "ab" }, { .text = "B" }, { .text = "é" }, \
    { .text = "abcdefg" }, { .text = "abcdefgh" }, { .text = "abcdefgi" } }

static const Cell pools[][8] = {
  [ITN_INTEGER] = { NUMBER (0), NUMBER (-1), NUMBER (2), NUMBER (7), NUMBER (-12),
                    NUMBER (9007199254740993), NUMBER (9223372036854775807),
                    { .number = -0x1p63, .text = "-9223372036854775808" } },
  [ITN_REAL] = { NUMBER (0.0), NUMBER (-0.0), NUMBER (2.0), NUMBER (-2.5), NUMBER (0.1),
                 NUMBER (9007199254740992.0), NUMBER (9223372036854775808.0), NUMBER (1e300) },
  [ITN_BOOLEAN] = { { .text = "false" }, { .number = 1, .text = "true" } },
  [ITN_TEXT] = TEXTS_POOL,
  [ITN_CATEGORY] = TEXTS_POOL,
  [ITN_DATE] = { { .number = -1, .text = "1969-12-31" }, { .number = 31, .text = "1970-02-01" } },
  [ITN_TIMESTAMP] = { { .number = -0.5, .text = "1969-12-31 12:00" },
                      { .number = 31, .text = "1970-02-01 00:00" } },
};
// clang-format on

static Model *make (Maker *maker, Family family, int depth);

void
model_free (Model *self)
{
  g_free (self->formula);
  g_free (self);
}

static Model *
model_new (ItnType type, char *formula)
{
  Model *self = g_new0 (Model, 1);

  self->type = type;
  self->formula = formula;
  return self;
}

static Cell
draw (GRand *random, ItnType type)
{
  return pools[type][g_rand_int_range (random, 0, pools[type][2].text != NULL ? 8 : 2)];
}

Model *
model_new_column (GRand *random, guint index)
{
  Model *self = model_new (ITN_INTEGER + index % 7, g_strdup_printf ("c%u", index));
  int kind = g_rand_int_range (random, 0, 5);

  for (int row = 0; row < N_ROWS; row++)
    if (kind == 0 && row > 0)
      self->cells[row] = self->cells[0];
    else if (kind != 1 && g_rand_int_range (random, 0, 4) == 0)
      self->cells[row].missing = TRUE;
    else
      self->cells[row] = draw (random, self->type);
  return self;
}

/* A literal time would be text unless it stood beside another time, so these are left out. */
static Model *
make_leaf (Maker *maker, Family family)
{
  const Model *column;
  Model *self;
  Cell cell;

  do
    column = maker->columns[g_rand_int_range (maker->random, 0, N_COLUMNS)];
  while (families[column->type] != family);

  if (family == TIMES || g_rand_int_range (maker->random, 0, 3) > 0)
    {
      self = g_memdup2 (column, sizeof *column);
      self->formula = g_strdup (column->formula);
      return self;
    }
  cell = draw (maker->random, column->type);
  self = family == TEXTS ? model_new (ITN_TEXT, g_strdup_printf ("'%s'", cell.text))
                         : model_new (column->type, g_strdup (cell.text));
  for (int row = 0; row < N_ROWS; row++)
    self->cells[row] = cell;
  return self;
}

static Cell
depend_on (Cell x, Cell y)
{
  return (Cell){ x.missing || y.missing, x.overflowed || y.overflowed };
}

static Cell
calculate (char symbol, ItnType type, Cell left, Cell right)
{
  Cell cell = depend_on (left, right);

  cell.missing |= strchr ("/%", symbol) != NULL && right.number == 0;
  if (cell.missing || cell.overflowed)
    return cell;

  if (type == ITN_INTEGER)
    {
      __int128 x = (gint64) left.number, y = (gint64) right.number;
      __int128 z = symbol == '+'   ? x + y
                   : symbol == '-' ? x - y
                   : symbol == '*' ? x * y
                                   : (x % y + y) % y;

      return (Cell){ .overflowed = z != (gint64) z, .number = (gint64) z };
    }

  double x = (double) left.number, y = (double) right.number;

  cell.number = symbol == '+' ? x + y : symbol == '-' ? x - y : symbol == '*' ? x * y : x / y;
  if (symbol == '%')
    cell.number = fmod (x, y) + (fmod (x, y) != 0 && (x < 0) != (y < 0) ? y : 0);
  return cell;
}

static Model *
make_arithmetic (Maker *maker, int depth)
{
  char symbol = "+-*/%"[g_rand_int_range (maker->random, 0, 5)];
  g_autoptr (Model) x = make (maker, NUMBERS, depth);
  g_autoptr (Model) y = make (maker, NUMBERS, depth);
  Model *self = model_new (symbol == '/' ? ITN_REAL : MAX (x->type, y->type),
                           g_strdup_printf ("(%s %c %s)", x->formula, symbol, y->formula));

  for (int row = 0; row < N_ROWS; row++)
    self->cells[row] = calculate (symbol, self->type, x->cells[row], y->cells[row]);
  return self;
}

static Cell
compare (const char *symbol, Family family, Cell left, Cell right)
{
  Cell cell = depend_on (left, right);
  long double x = family == TEXTS ? g_strcmp0 (left.text, right.text) : left.number;
  long double y = family == TEXTS ? 0 : right.number;

  if (*symbol == '!')
    cell.number = x != y;
  else
    cell.number = (strchr (symbol, '<') && x < y) || (strchr (symbol, '=') && x == y) ||
                  (strchr (symbol, '>') && x > y);
  return cell;
}

static Cell
connect (int decider, Cell x, Cell y)
{
  if (x.overflowed || (!x.missing && x.number == decider))
    return x;
  if (y.overflowed || (!y.missing && y.number == decider))
    return y;
  return x.missing ? x : y;
}

/* Repeats change no answer, but long and short lists are evaluated in different ways. */
static char *
spell_in (Maker *maker, const Model *x, const Model *y, const Model *z)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "(%s in (%s", x->formula, y->formula);
  for (int left = g_rand_int_range (maker->random, 1, 9); left > 0; left--)
    g_string_append_printf (text, ", %s", z->formula);
  return g_string_free (g_string_append (text, "))"), FALSE);
}

static Model *
make_condition (Maker *maker, int depth)
{
  static const char *const symbols[] = { "and", "or", "in", "is", "not", "=",
                                         "!=",  "<",  "<=", ">",  ">=" };
  int kind = g_rand_int_range (maker->random, 0, G_N_ELEMENTS (symbols));
  Family family = kind < 2 || kind == 4 ? TRUTHS : g_rand_int_range (maker->random, 0, 6) % 4;
  g_autoptr (Model) x = make (maker, family, depth);
  g_autoptr (Model) y = make (maker, family, depth);
  g_autoptr (Model) z = make_leaf (maker, family);
  Model *self =
      model_new (ITN_BOOLEAN, kind == 2   ? spell_in (maker, x, y, z)
                              : kind == 3 ? g_strdup_printf ("(%s is missing)", x->formula)
                              : kind == 4 ? g_strdup_printf ("(not %s)", x->formula)
                                          : g_strdup_printf ("(%s %s %s)", x->formula,
                                                             symbols[kind], y->formula));

  for (int row = 0; row < N_ROWS; row++)
    {
      Cell a = x->cells[row], b = y->cells[row];

      if (kind < 2)
        self->cells[row] = connect (kind, a, b);
      else if (kind == 2)
        self->cells[row] =
            connect (1, compare ("=", family, a, b), compare ("=", family, a, z->cells[row]));
      else if (kind == 3)
        self->cells[row] = (Cell){ .overflowed = a.overflowed, .number = a.missing };
      else if (kind == 4)
        self->cells[row] = (Cell){ a.missing, a.overflowed, a.number == 0 };
      else
        self->cells[row] = compare (symbols[kind], family, a, b);
    }
  return self;
}

static Model *
make_choice (Maker *maker, Family family, int depth)
{
  gboolean by_presence = g_rand_int_range (maker->random, 0, 3) == 0;
  g_autoptr (Model) test = make (maker, TRUTHS, depth);
  g_autoptr (Model) x = make (maker, family, depth);
  g_autoptr (Model) y = make (maker, family, depth);
  Model *self =
      model_new (family == TEXTS ? MIN (x->type, y->type) : MAX (x->type, y->type),
                 by_presence ? g_strdup_printf ("coalesce(%s, %s)", x->formula, y->formula)
                             : g_strdup_printf ("(if %s then %s else %s)", test->formula,
                                                x->formula, y->formula));

  for (int row = 0; row < N_ROWS; row++)
    {
      Cell by = by_presence ? x->cells[row] : test->cells[row];
      Cell *cell = &self->cells[row];

      *cell = !by.missing && (by_presence || by.number != 0) ? x->cells[row] : y->cells[row];
      cell->overflowed |= by.overflowed;
      if (self->type == ITN_REAL)
        cell->number = (double) cell->number;
    }
  return self;
}

static Model *
make (Maker *maker, Family family, int depth)
{
  int kind = depth > 0 ? g_rand_int_range (maker->random, 0, 5) : 0;

  if (kind == 1)
    return make_choice (maker, family, depth - 1);
  if (kind > 1 && family == NUMBERS)
    return make_arithmetic (maker, depth - 1);
  if (kind > 1 && family == TRUTHS)
    return make_condition (maker, depth - 1);
  return make_leaf (maker, family);
}

Model *
model_new_formula (GRand *random, Model *const *columns)
{
  Family family = g_rand_boolean (random) ? TRUTHS : g_rand_int_range (random, 0, 5) % 4;

  return make (&(Maker){ random, columns }, family, g_rand_int_range (random, 1, 5));
}
