#include <itinera/itinera.h>

typedef struct
{
  char *parameter;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (TEXT,
                "parameter",
                Settings,
                parameter,
                .title = N_ ("Sets the parameter"),
                .fixed = TRUE,
                .help = N_ ("The name of a parameter that takes this Inlet's text, path or number "
                            "in each inner run. Properties use it as ${name}.")),
  { NULL },
};

const ItnModuleType itn_inlet_module = {
  .name = "inlet",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .role = ITN_ROLE_INLET,
  .package = N_ ("Flow"),
  .title = N_ ("Inlet"),
  .summary = N_ ("Brings a value into a nested itinerary."),
  .help = N_ ("Seen from outside, it is an input of the nested itinerary, named by its label. "
              "It gives one value in each inner run."),
  .keywords = N_ ("input port argument"),
  .outputs = ITN_PORTS ({ "out", &itn_any_type, N_ ("The value from outside.") }),
  .same_type = TRUE,
  .properties = properties,
  .settings_size = sizeof (Settings),
};
