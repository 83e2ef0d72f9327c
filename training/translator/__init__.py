"""The bundled English-to-Japanese translator: prepare, train, export."""
