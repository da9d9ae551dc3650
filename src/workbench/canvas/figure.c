#include "workbench/canvas/figure.h"

#include <glib/gi18n.h>

#define JUNCTION_SIZE 30
#define PIN_SPACING 18
#define LABEL_WIDTH 124
#define CAPTION_WIDTH 136
#define MESSAGE_WIDTH 220
#define MESSAGE_LINES 5
/* More than a line takes in any script. */
#define LINE_REACH 24

static void
free_pin (gpointer data)
{
  ItnPin *pin = data;

  g_free (pin->name);
  g_free (pin);
}

ItnFigure *
itn_figure_new (ItnNode *node)
{
  ItnFigure *self = g_new0 (ItnFigure, 1);

  self->node = g_object_ref (node);
  self->pins = g_ptr_array_new_with_free_func (free_pin);
  return self;
}

void
itn_figure_free (ItnFigure *self)
{
  itn_figure_set_mark (self, &(ItnMark){ 0 });
  g_clear_object (&self->label);
  g_clear_object (&self->caption);
  g_ptr_array_unref (self->pins);
  g_object_unref (self->node);
  g_free (self->label_text);
  g_free (self);
}

gboolean
itn_figure_is_junction (const ItnFigure *self)
{
  const ItnModuleType *type = itn_node_get_module_type (self->node);

  return type != NULL && (type->role == ITN_ROLE_QUEUE || type->role == ITN_ROLE_SHARE);
}

static void
add_pins (ItnFigure *self, ItnSide side)
{
  const ItnPort *ports = itn_node_get_ports (self->node, side);
  guint count = itn_ports_count (ports);

  for (guint i = 0; i < count; i++)
    {
      ItnPin *pin = g_new (ItnPin, 1);

      *pin = (ItnPin){
        .figure = self,
        .side = side,
        .name = g_strdup (ports[i].name),
        .help = ports[i].help,
        .type = ports[i].type,
        .optional = ports[i].optional,
        .offset = { (self->width / 2 + 2) * (side == ITN_SIDE_INPUT ? -1 : 1),
                    (i - (count - 1) / 2.0) * PIN_SPACING },
      };
      g_ptr_array_add (self->pins, pin);
    }
  self->height = MAX (self->height, count * PIN_SPACING + (itn_figure_is_junction (self) ? 6 : 2));
}

/* TRUE if it changed. */
static gboolean
replace_text (char **text, const char *with)
{
  if (g_strcmp0 (*text, with) == 0)
    return FALSE;
  g_free (*text);
  *text = g_strdup (with);
  return TRUE;
}

void
itn_figure_refresh (ItnFigure *self)
{
  itn_node_get_position (self->node, &self->centre.x, &self->centre.y);
  self->width = self->height = itn_figure_is_junction (self) ? JUNCTION_SIZE : ITN_PLATE_SIZE;
  g_ptr_array_set_size (self->pins, 0);
  add_pins (self, ITN_SIDE_INPUT);
  add_pins (self, ITN_SIDE_OUTPUT);
  if (replace_text (&self->label_text, itn_node_get_label (self->node)))
    {
      g_clear_object (&self->label);
      g_clear_object (&self->caption);
    }
}

gboolean
itn_figure_set_mark (ItnFigure *self, const ItnMark *mark)
{
  ItnMark *own = &self->mark;
  gboolean reworded = replace_text (&own->status, mark->status);
  gboolean moved = own->activity != mark->activity || own->bar_start != mark->bar_start ||
                   own->bar_end != mark->bar_end;

  reworded |= replace_text (&own->failure, mark->failure);
  reworded |= replace_text (&own->problem, mark->problem);
  reworded |= own->stale != mark->stale;
  own->activity = mark->activity;
  own->stale = mark->stale;
  own->bar_start = mark->bar_start;
  own->bar_end = mark->bar_end;
  if (reworded)
    {
      g_clear_object (&self->caption);
      g_clear_object (&self->message);
    }
  return reworded || moved;
}

ItnRect
itn_figure_get_plate (const ItnFigure *self)
{
  return itn_rect_around (self->centre, self->width, self->height);
}

ItnRect
itn_figure_get_reach (const ItnFigure *self)
{
  gboolean failed = self->mark.failure != NULL;
  ItnRect reach = itn_rect_around (self->centre, failed ? MESSAGE_WIDTH + 20 : CAPTION_WIDTH + 4,
                                   self->height + 48);

  reach.height += LINE_REACH * (failed ? 3 + MESSAGE_LINES : 2.5);
  return reach;
}

static char *
describe_type (const ItnFigure *self)
{
  const ItnModuleType *type = itn_node_get_module_type (self->node);

  if (type != NULL)
    return g_strdup (_ (type->title));
  return g_strdup_printf (_ ("Unknown: %s"), itn_node_get_type_name (self->node));
}

/* Its state in a run, or else its type where the label does not tell it. */
static PangoLayout *
lay_out_caption (const ItnFigure *self)
{
  g_autofree char *text = self->mark.status ? g_strdup (self->mark.status) : describe_type (self);
  PangoLayout *layout;

  if (itn_figure_is_junction (self) || g_str_has_prefix (self->label_text, text))
    return NULL;
  layout = itn_paint_new_text (text, 11.5, PANGO_WEIGHT_NORMAL);
  itn_paint_wrap_text (layout, CAPTION_WIDTH, 1, PANGO_ALIGN_CENTER);
  return layout;
}

/* Centres `layout` at `top`, and moves `top` below it. */
static ItnCaption
stack (const ItnFigure *self, PangoLayout *layout, double *top)
{
  ItnRect box = layout != NULL ? itn_paint_measure_text (layout) : (ItnRect){ 0 };

  box.x = self->centre.x - round (box.width / 2);
  box.y = *top;
  *top += box.height;
  return (ItnCaption){ layout, box };
}

ItnCaptions
itn_figure_get_captions (ItnFigure *self)
{
  double top = self->centre.y + self->height / 2 + (itn_figure_is_junction (self) ? 10 : 7);
  ItnCaptions captions;

  if (self->label == NULL)
    {
      self->label = itn_figure_is_junction (self)
                        ? itn_paint_new_text (self->label_text, 11.5, PANGO_WEIGHT_NORMAL)
                        : itn_paint_new_text (self->label_text, 13, PANGO_WEIGHT_BOLD);
      itn_paint_wrap_text (self->label, LABEL_WIDTH, 2, PANGO_ALIGN_CENTER);
    }
  if (self->caption == NULL)
    self->caption = lay_out_caption (self);
  if (self->message == NULL && self->mark.failure != NULL)
    {
      self->message = itn_paint_new_text (self->mark.failure, 12, PANGO_WEIGHT_NORMAL);
      itn_paint_wrap_text (self->message, MESSAGE_WIDTH, MESSAGE_LINES, PANGO_ALIGN_LEFT);
    }
  captions.label = stack (self, self->label, &top);
  captions.caption = stack (self, self->caption, &top);
  top += ITN_MESSAGE_PADDING + 4;
  captions.message = stack (self, self->message, &top);
  return captions;
}

ItnPin *
itn_figure_find_pin (const ItnFigure *self, ItnSide side, const char *name)
{
  for (guint i = 0; i < self->pins->len; i++)
    {
      ItnPin *pin = self->pins->pdata[i];

      if (pin->side == side && g_strcmp0 (pin->name, name) == 0)
        return pin;
    }
  return NULL;
}

ItnPin *
itn_figure_get_first_pin (const ItnFigure *self, ItnSide side)
{
  for (guint i = 0; i < self->pins->len; i++)
    if (((ItnPin *) self->pins->pdata[i])->side == side)
      return self->pins->pdata[i];
  return NULL;
}

char *
itn_figure_describe (const ItnFigure *self)
{
  g_autofree char *type = describe_type (self);
  const char *lines[] = { self->mark.status, self->mark.failure, self->mark.problem };
  GString *text = g_string_new (type);

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i] != NULL)
      g_string_append_printf (text, "\n%s", lines[i]);
  return g_string_free (text, FALSE);
}

gboolean
itn_pin_is_latent (const ItnPin *self)
{
  return self->optional && !self->connected && !itn_figure_is_junction (self->figure);
}

ItnPoint
itn_pin_get_centre (const ItnPin *self)
{
  return (ItnPoint){ self->figure->centre.x + self->offset.x,
                     self->figure->centre.y + self->offset.y };
}

char *
itn_pin_describe (const ItnPin *self)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   self->side == ITN_SIDE_OUTPUT ? _ ("Output “%s”, of type %s")
                   : self->optional              ? _ ("Optional input “%s”, of type %s")
                                                 : _ ("Input “%s”, of type %s"),
                   self->name, self->type->name);
  if (self->help != NULL)
    g_string_append_printf (text, "\n%s", _ (self->help));
  return g_string_free (text, FALSE);
}
