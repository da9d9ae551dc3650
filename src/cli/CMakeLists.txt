# The `itinera` program.
