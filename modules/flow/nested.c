#include <itinera/itinera.h>

typedef struct
{
  char *path;
  gboolean parallel;
  GStrv parameters;
} Settings;

static const ItnProperty properties[] = {
  ITN_PROPERTY (BOOLEAN,
                "parallel",
                Settings,
                parallel,
                .title = N_ ("Run in parallel"),
                .help = N_ ("Lets the inner runs overlap. Results still come out in the order of "
                            "the inputs.")),
  ITN_PROPERTY (PATH,
                "path",
                Settings,
                path,
                .title = N_ ("Linked file"),
                .extension = "itn",
                .fixed = TRUE,
                .help = N_ ("An itinerary file, which is read anew for each run. Empty for an "
                            "itinerary that is embedded in this one.")),
  ITN_PROPERTY (PAIRS,
                "parameters",
                Settings,
                parameters,
                .title = N_ ("Parameters"),
                .help = N_ ("Values for the inner itinerary's parameters, as name: value.")),
  { NULL },
};

const ItnModuleType itn_nested_module = {
  .name = "nested",
  .version = 1,
  .kind = ITN_KIND_FLOW,
  .role = ITN_ROLE_NESTED,
  .package = N_ ("Flow"),
  .title = N_ ("Nested Itinerary"),
  .summary = N_ ("Runs a whole itinerary as one module."),
  .help = N_ ("Its ports are the Inlets and Outlets inside it. Each set of input values gets a "
              "fresh inner run, which takes a table's rows as they come.\n\n"
              "For a loop, feed it from a For Each module and follow it with Combine Tables."),
  .keywords = N_ ("loop subflow component metanode"),
  .properties = properties,
  .settings_size = sizeof (Settings),
};
