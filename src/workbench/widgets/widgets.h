/* Small pieces that the whole window uses. None of them reads its text as markup. */
#pragma once

#include <adwaita.h>
#include <itinera/module/module.h>

/* Shows `text` in the window that holds `widget`, in place of any toast before it. */
void itn_toast (GtkWidget *widget, const char *text);
/* Takes the toast away if it came from inside this tab, which is about to close. */
void itn_toast_withdraw (GtkWidget *tab);

/* A label that starts at the left. `style` is a CSS class, or NULL. */
GtkWidget *itn_label_new_wrapped (const char *text, const char *style);
GtkWidget *itn_label_new_short (const char *text, const char *style);

/* A module's icon, `size` pixels square. */
GtkWidget *itn_module_icon_new (const ItnModuleType *type, int size);

/* What a screen reader says of a widget. */
void itn_widget_set_name (GtkWidget *widget, const char *name);
void itn_widget_set_description (GtkWidget *widget, const char *description);
/* Both the tooltip and the name of a button that has only an icon. */
void itn_widget_set_hint (GtkWidget *widget, const char *hint);
void itn_widget_set_style (GtkWidget *widget, const char *style, gboolean on);

void itn_list_box_clear (GtkListBox *list);
/* Hides the other pages outright, as screen readers would otherwise read them too. */
void itn_stack_show (GtkStack *stack, const char *name);

/* Registers a signal without arguments. */
guint itn_signal_new (const char *name, GType owner);
/* Calls `func` with `self` first, for as long as `self` lives. */
#define itn_follow(source, signal, func, self)                                                     \
  g_signal_connect_object (source, signal, G_CALLBACK (func), self, G_CONNECT_SWAPPED)

/* What a panel shows in place of content. The texts are the program's own, never a user's. */
GtkWidget *itn_empty_state_new (const char *icon, const char *title, const char *advice);
