"""The time, as every command that needs it sees it."""

import os
from datetime import UTC, datetime

from site_builder.errors import WinnowError, quoted


def now() -> datetime:
    fixed = os.environ.get("SOURCE_DATE_EPOCH")
    if not fixed:
        return datetime.now(UTC).replace(microsecond=0)
    try:
        return datetime.fromtimestamp(int(fixed), UTC)
    except (ValueError, OverflowError, OSError):
        raise WinnowError(
            f"SOURCE_DATE_EPOCH is {quoted(fixed)}; set it to whole seconds since 1970"
        ) from None
