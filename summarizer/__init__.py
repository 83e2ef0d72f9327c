"""Choose the sentences that matter, live or from a whole text."""
