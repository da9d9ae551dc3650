#include "workbench/editors/offer-list.h"

#include "workbench/widgets/widgets.h"

#define MOST_HEIGHT 232
#define PAGE_ROWS 7

struct _ItnOfferList
{
  AdwBin parent_instance;

  GPtrArray *offers, *shown;
  GHashTable *ticked; /* NULL if it has no ticks */
  GtkStringList *names;
  GtkSingleSelection *selection;
  GtkWidget *view;
};

G_DEFINE_FINAL_TYPE (ItnOfferList, itn_offer_list, ADW_TYPE_BIN)

static guint chosen_signal, ticked_signal;

static void
choose (ItnOfferList *self, guint position)
{
  if (position < self->shown->len)
    g_signal_emit (self, chosen_signal, 0, self->shown->pdata[position]);
}

static const ItnOffer *
get_offer (ItnOfferList *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);

  return position < self->shown->len ? self->shown->pdata[position] : NULL;
}

static void
update_tick (GtkListItem *item, ItnOfferList *self)
{
  const ItnOffer *offer = get_offer (self, item);
  GtkWidget *tick;

  if (offer == NULL)
    return;
  tick = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  gtk_widget_set_visible (tick, self->ticked != NULL);
  gtk_widget_set_opacity (tick, itn_offer_list_is_ticked (self, offer->text));
}

static void
set_up_row (ItnOfferList *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *name = itn_label_new_short (NULL, NULL);
  GtkWidget *detail = itn_label_new_short (NULL, "offer-detail");

  g_object_set (name, "hexpand", TRUE, "max-width-chars", 28, NULL);
  gtk_label_set_max_width_chars (GTK_LABEL (detail), 46);
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("object-select-symbolic"));
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box), detail);
  gtk_list_item_set_child (item, box);
  itn_follow (self, "ticked", update_tick, item);
}

static void
bind_row (ItnOfferList *self, GtkListItem *item)
{
  const ItnOffer *offer = get_offer (self, item);
  GtkWidget *detail = gtk_widget_get_last_child (gtk_list_item_get_child (item));

  if (offer == NULL)
    return;
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_prev_sibling (detail)), offer->name);
  gtk_label_set_text (GTK_LABEL (detail), offer->detail);
  update_tick (item, self);
}

static void
select_row (ItnOfferList *self, int position)
{
  guint within = (guint) CLAMP (position, 0, (int) self->shown->len - 1);

  gtk_single_selection_set_selected (self->selection, within);
  gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", within);
}

/* Takes `shown`. */
static void
show_offers (ItnOfferList *self, GPtrArray *shown)
{
  g_autofree const char **names = g_new0 (const char *, shown->len + 1);

  for (guint i = 0; i < shown->len; i++)
    names[i] = ((ItnOffer *) shown->pdata[i])->name;
  g_ptr_array_unref (self->shown);
  self->shown = shown;
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          names);
  gtk_widget_set_visible (GTK_WIDGET (self), shown->len > 0);
  if (shown->len > 0)
    select_row (self, 0);
}

void
itn_offer_list_set_offers (ItnOfferList *self, GPtrArray *offers)
{
  show_offers (self, g_ptr_array_new ());
  g_ptr_array_unref (self->offers);
  self->offers = offers;
}

void
itn_offer_list_search (ItnOfferList *self, const char *search)
{
  show_offers (self, itn_offers_search (self->offers, search));
}

GPtrArray *
itn_offer_list_get_shown (ItnOfferList *self)
{
  return self->shown;
}

void
itn_offer_list_set_ticked (ItnOfferList *self, GStrv texts)
{
  g_clear_pointer (&self->ticked, g_hash_table_unref);
  self->ticked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; texts != NULL && texts[i] != NULL; i++)
    g_hash_table_add (self->ticked, texts[i]);
  g_free (texts);
  g_signal_emit (self, ticked_signal, 0);
}

gboolean
itn_offer_list_is_ticked (ItnOfferList *self, const char *text)
{
  return self->ticked != NULL && g_hash_table_contains (self->ticked, text);
}

gboolean
itn_offer_list_handle_key (ItnOfferList *self, guint key)
{
  int position = (int) gtk_single_selection_get_selected (self->selection);

  if (self->shown->len == 0)
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    choose (self, (guint) position);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    select_row (self, position + (key == GDK_KEY_Up ? -1 : 1));
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    select_row (self, position + (key == GDK_KEY_Page_Up ? -PAGE_ROWS : PAGE_ROWS));
  else
    return FALSE;
  return TRUE;
}

void
itn_offer_list_take_keys (ItnOfferList *self, GtkWidget *widget)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  itn_follow (keys, "key-pressed", itn_offer_list_handle_key, self);
  gtk_widget_add_controller (widget, keys);
}

static void
itn_offer_list_finalize (GObject *object)
{
  ItnOfferList *self = ITN_OFFER_LIST (object);

  g_clear_pointer (&self->ticked, g_hash_table_unref);
  g_ptr_array_unref (self->shown);
  g_ptr_array_unref (self->offers);
  G_OBJECT_CLASS (itn_offer_list_parent_class)->finalize (object);
}

static void
itn_offer_list_class_init (ItnOfferListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = itn_offer_list_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "offers");
  chosen_signal = g_signal_new ("chosen", ITN_TYPE_OFFER_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  ticked_signal = itn_signal_new ("ticked", ITN_TYPE_OFFER_LIST);
}

static void
itn_offer_list_init (ItnOfferList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->offers = itn_offers_new ();
  self->shown = g_ptr_array_new ();
  self->names = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->names));
  itn_follow (factory, "setup", set_up_row, self);
  itn_follow (factory, "bind", bind_row, self);
  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (self->view), TRUE);
  itn_follow (self->view, "activate", choose, self);
  gtk_widget_set_can_focus (GTK_WIDGET (self), FALSE);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "vscrollbar-policy",
                                   GTK_POLICY_AUTOMATIC, "propagate-natural-height", TRUE,
                                   "max-content-height", MOST_HEIGHT, NULL));
}
