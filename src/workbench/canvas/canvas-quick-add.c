/* Adding a module by its name, wired to the port or wire at which it was asked for. */
#include "workbench/canvas/canvas-private.h"

#include "itinerary/edits.h"
#include "itinerary/wiring.h"
#include "workbench/panels/quick-add.h"
#include "workbench/widgets/widgets.h"

typedef struct
{
  ItnCanvas *canvas; /* the popover closes before it goes */
  ItnScene *scene;
  ItnPoint place;
  ItnWire *wire; /* to splice the module into if it fits; or NULL */
  ItnNode *node; /* to wire it to if it fits; or NULL */
  ItnSide side;
  char *port;
} Request;

static void
free_request (Request *request)
{
  g_object_unref (request->scene);
  g_clear_object (&request->wire);
  g_clear_object (&request->node);
  g_free (request->port);
  g_free (request);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Request, free_request)

static void
wire_up (const Request *request, ItnNode *node)
{
  const ItnModuleType *type = itn_node_get_module_type (node);
  ItnFigure *figure = itn_scene_find_item (request->scene, request->node).figure;
  const ItnPin *pin = figure ? itn_figure_find_pin (figure, request->side, request->port) : NULL;
  const char *port;

  if (pin == NULL)
    return;
  port = pin->side == ITN_SIDE_OUTPUT ? itn_module_type_find_input (type, pin->type)
                                      : itn_module_type_find_output (type, pin->type);
  figure = itn_scene_find_item (request->scene, node).figure;
  if (port != NULL)
    itn_canvas_join (
        request->canvas, pin,
        itn_figure_find_pin (figure, pin->side == ITN_SIDE_INPUT ? ITN_SIDE_OUTPUT : ITN_SIDE_INPUT,
                             port));
}

static void
on_chosen (const ItnModuleType *type, gpointer data)
{
  g_autoptr (Request) request = data;
  ItnCanvas *self = request->canvas;
  ItnItinerary *itinerary = itn_scene_get_itinerary (request->scene);
  ItnNode *node;

  self->awaited.width = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (type == NULL || request->scene != self->scene || !itn_canvas_check_unlocked (self))
    return;
  itn_edit_begin_group (itinerary);
  node = itn_canvas_place_module (self, type, &request->place);
  if (itn_scene_find_item (self->scene, request->wire).link != NULL &&
      itn_itinerary_can_splice (itinerary, type, node, request->wire))
    itn_canvas_splice (self, node, request->wire);
  else
    {
      if (request->wire != NULL)
        {
          ItnPoint below = itn_canvas_snap (
              self, itn_scene_find_room_below (
                        self->scene, (ItnPoint){ request->place.x + ITN_MODULE_SPACING / 2.0,
                                                 request->place.y + 130 }));

          itn_edit_move_node (itinerary, node, below.x, below.y);
        }
      wire_up (request, node);
    }
  itn_edit_end_group (itinerary);
  itn_canvas_focus_object (self, node);
}

/* With `strict`, only modules that fit `pin` are offered. `pin` and `link` may be NULL. */
static void
ask (ItnCanvas *self,
     const ItnPin *pin,
     const ItnLink *link,
     gboolean strict,
     ItnPoint place,
     const char *typed)
{
  Request *request = g_new (Request, 1);
  ItnRect at;

  *request = (Request){ self, g_object_ref (self->scene), itn_canvas_snap (self, place) };
  if (link != NULL)
    request->wire = g_object_ref (link->wire);
  if (pin != NULL)
    {
      request->node = g_object_ref (pin->figure->node);
      request->side = pin->side;
      request->port = g_strdup (pin->name);
    }
  self->awaiting = strict && link == NULL ? pin : NULL;
  self->awaited = itn_rect_around (request->place, ITN_PLATE_SIZE, ITN_PLATE_SIZE);
  itn_canvas_reveal (self, itn_rect_grow (self->awaited, 8));
  at = itn_canvas_to_widget (self, self->awaited);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  itn_quick_add_open (
      GTK_WIDGET (self),
      &(GdkRectangle){ (int) at.x, (int) at.y, (int) at.width, (int) at.height + 4 },
      strict && pin != NULL ? pin->type : NULL,
      request->side == ITN_SIDE_OUTPUT ? ITN_SIDE_INPUT : ITN_SIDE_OUTPUT, typed, on_chosen,
      request);
}

void
itn_canvas_quick_add_at (ItnCanvas *self, const ItnPin *pin, ItnPoint place)
{
  if (itn_canvas_check_unlocked (self))
    ask (self, pin, NULL, TRUE, place, NULL);
}

ItnPoint
itn_canvas_find_room_beside (ItnCanvas *self, const ItnPin *pin)
{
  ItnPoint place = pin->figure->centre;

  place.x += pin->side == ITN_SIDE_OUTPUT ? ITN_MODULE_SPACING : -ITN_MODULE_SPACING;
  return itn_scene_find_room_below (self->scene, place);
}

ItnPoint
itn_canvas_find_room_in_view (ItnCanvas *self)
{
  ItnPoint place;

  if (!itn_canvas_get_pointer_place (self, &place))
    place = itn_rect_centre (itn_canvas_get_visible (self));
  return itn_scene_find_room_below (self->scene, place);
}

/* Where a chain of modules goes on. */
static const ItnPin *
find_open_end (const ItnFigure *figure)
{
  for (guint i = 0; i < figure->pins->len; i++)
    {
      const ItnPin *pin = figure->pins->pdata[i];

      if (pin->side == ITN_SIDE_OUTPUT && (!pin->connected || !itn_figure_is_junction (figure)))
        return pin->connected ? NULL : pin;
    }
  return NULL;
}

void
itn_canvas_quick_add (ItnCanvas *self, const char *typed)
{
  ItnHit first, current = itn_scene_count_selected (self->scene, &first) == 1
                              ? itn_canvas_get_current (self)
                              : (ItnHit){ 0 };
  const ItnPin *pin = current.pin;

  if (!itn_canvas_check_unlocked (self))
    return;
  if (pin != NULL && pin->side == ITN_SIDE_INPUT && pin->connected)
    current = (ItnHit){ .link = itn_scene_find_pin_link (self->scene, pin) };
  else if (pin == NULL && current.figure != NULL)
    pin = find_open_end (current.figure);

  if (current.link != NULL && current.link->from != NULL && current.link->to != NULL)
    ask (self, current.link->from, current.link, TRUE, itn_link_get_middle (current.link), typed);
  else if (pin != NULL)
    ask (self, pin, NULL, current.pin != NULL, itn_canvas_find_room_beside (self, pin), typed);
  else
    ask (self, NULL, NULL, FALSE, itn_canvas_find_room_in_view (self), typed);
}
