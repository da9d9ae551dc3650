# The `itinera-workbench` program.
