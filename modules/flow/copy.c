#include <itinera/itinera.h>

static gboolean
copy_batch (const void *settings, ItnBatch *batch, ItnFiring *firing, GError **error)
{
  itn_firing_emit_batch (firing, 0, itn_batch_dup (batch));
  return TRUE;
}

static gboolean
copy_value (const void *settings, ItnFiring *firing, GError **error)
{
  ItnValue *copy = itn_value_dup (itn_firing_get_input (firing, 0), error);

  if (copy != NULL)
    itn_firing_emit (firing, 0, copy);
  return copy != NULL;
}

const ItnModuleType itn_copy_module = {
  .name = "copy",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .package = N_ ("Flow"),
  .title = N_ ("Copy"),
  .summary = N_ ("Makes a deep copy of each value."),
  .help = N_ ("The copy shares no memory with the original. To give one value to several modules, "
              "use Share, which costs nothing."),
  .keywords = N_ ("clone duplicate"),
  .inputs = ITN_PORTS ({ "in", &itn_any_type, N_ ("Values to copy."), .batches = TRUE }),
  .outputs = ITN_PORTS ({ "out", &itn_any_type, N_ ("Their copies.") }),
  .same_type = TRUE,
  .outline = itn_outline_same_columns,
  .map = copy_batch,
  .fire = copy_value,
};
