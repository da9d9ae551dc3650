/* The base of each tab of the Resource Panel: things under headings that fold, which can be
 * searched, dragged to a canvas, and acted on from a menu. Main thread only.
 *
 * Actions, on the selected row: resource.add, resource.menu.
 */
#pragma once

#include <adwaita.h>
#include <itinera/module/module.h>

/* A module, a file, or a line of advice. It has no tie to a thread. */
typedef struct
{
  char *group; /* its heading */
  char *title;
  char *tip;                 /* or NULL */
  const ItnModuleType *type; /* the module that it is or becomes; NULL for advice */
  char *path;                /* NULL unless it is a file */
  gboolean own;              /* the file is the user's */
} ItnResource;

/* An array that owns its ItnResources. */
GPtrArray *itn_resources_new (void);
ItnResource *itn_resources_add (GPtrArray *resources,
                                const char *group,
                                const char *title,
                                const ItnModuleType *type);

#define ITN_TYPE_RESOURCE_LIST (itn_resource_list_get_type ())
G_DECLARE_DERIVABLE_TYPE (ItnResourceList, itn_resource_list, ITN, RESOURCE_LIST, AdwBin)

struct _ItnResourceListClass
{
  AdwBinClass parent_class;

  /* What a double-click or Enter does. */
  const char *default_action;
  /* Adds the items of a row's menu. */
  void (*fill_menu) (ItnResourceList *self, const ItnResource *resource, GMenu *menu);
};

/* `nothing` is shown when a search finds nothing. */
void itn_resource_list_describe (ItnResourceList *self, const char *name, const char *nothing);
/* Takes `resources`. Headings come in the order of their first use. */
void itn_resource_list_take (ItnResourceList *self, GPtrArray *resources);
/* Shows only what matches, the best first and selected. */
void itn_resource_list_search (ItnResourceList *self, const char *search);
/* Borrowed until the main loop next runs; NULL if no module or file is selected. */
const ItnResource *itn_resource_list_get_selected (ItnResourceList *self);
/* Moves the keyboard to the selected row, or the first. */
gboolean itn_resource_list_focus (ItnResourceList *self);
