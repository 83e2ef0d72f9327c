"""Work that the window hands to child processes, so that neither loading a model nor a crash can freeze it."""
