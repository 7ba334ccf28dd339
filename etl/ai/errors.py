"""How a call to a model can fail. An unreachable server raises the queue's own `UnreachableError`."""

from etl.core.errors import FinalError, ThunhanError, UnreachableError


class BadReplyError(FinalError):
    """Not what was asked for, even after one repair."""

    code = "bad_reply"


class RefusedError(FinalError):
    code = "model_refused"


class OversizedError(FinalError):
    """The request is more than the model's context holds."""

    code = "too_long"


class RejectedError(FinalError):
    """The server does not accept the request as it is."""

    code = "request_rejected"


class ServerError(ThunhanError):
    """A fault or a timeout that another attempt may not meet."""

    code = "model_error"


class BudgetError(UnreachableError):
    code = "over_budget"
    has_time_limit = False
