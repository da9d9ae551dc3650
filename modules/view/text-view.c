#include <itinera/itinera.h>

static gboolean
show_text (const void *settings, ItnFiring *firing, GError **error)
{
  char *text = itn_value_describe (itn_firing_get_input (firing, 0));

  itn_firing_show (firing, itn_value_new_take (&itn_text_type, text));
  return TRUE;
}

const ItnModuleType itn_text_view_module = {
  .name = "text-view",
  .version = 1,
  .kind = ITN_KIND_VIEW,
  .purity = ITN_EFFECT,
  .package = N_ ("Views"),
  .title = N_ ("Text View"),
  .summary = N_ ("Shows a value as text."),
  .help = N_ ("Shows a text, a number or a path as it is, and a model by its description. "
              "The command line prints the text."),
  .keywords = N_ ("print message display report"),
  .inputs = ITN_PORTS ({ "value", &itn_any_type, N_ ("The value to show.") }),
  .fire = show_text,
};
