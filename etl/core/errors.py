"""An error's type decides what happens to its job. Any type not named here is tried again."""


class ThunhanError(Exception):
    """A fault with a message for people: the reason, and the next step where there is one."""

    code = "error"
    http_status: int | None = None


class ConfigError(ThunhanError):
    """The YAML, the environment or the command is wrong."""

    code = "bad_config"


class FinalError(ThunhanError):
    """Another attempt would end the same way, so the job fails at once."""

    code = "failed"


class UnreadableError(FinalError):
    """The item itself is unusable, so its other jobs stop too."""

    code = "unreadable"


class UnreachableError(ThunhanError):
    """A service or engine is away. The job waits for it without using an attempt."""

    code = "unreachable"
    retry_after: float | None = None  # seconds, where the service has said
    has_time_limit = True  # whether the job fails once it has waited too long


class LeaseLostError(ThunhanError):
    """The job was cancelled or given to another worker, and must write nothing more."""

    code = "lease_lost"


class NotFoundError(ThunhanError):
    code = "not_found"


class NotAllowedNowError(ThunhanError):
    """The thing's state does not allow this."""

    code = "wrong_state"


class BadInputError(ThunhanError):
    code = "bad_input"
