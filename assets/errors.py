"""The failures that are reported to the user as one plain message."""


class YotenError(Exception):
    """Its text names the cause and says what to do."""


class Cancelled(Exception):
    """Raised from a progress callback to abandon the job that called it."""
