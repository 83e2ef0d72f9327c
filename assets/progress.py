"""How a long job reports. The callback may raise `Cancelled`, so jobs call it often."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]  # what is being done, and the share finished where that is known


def quiet(activity: str, share: float | None) -> None:
    """For callers that show no progress."""
