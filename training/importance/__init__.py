"""The bundled importance model: train, then export."""
