"""The failures that are reported to the user as one plain message."""


class YotenError(Exception):
    """Its text names the cause and says what to do."""


class Cancelled(Exception):
    """Raised from a progress callback to abandon the job that called it."""


def damaged_model(name: str) -> YotenError:
    return YotenError(f"{name} is damaged. Run `yoten models remove {name}`, and start again.")
