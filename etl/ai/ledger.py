"""What the models have cost, and the daily budget."""

import time
from datetime import timedelta
from typing import Any

from peewee import fn

from etl.core.config import Ai
from etl.core.database import db
from etl.vietnamese.clock import start_of, today

from .errors import BudgetError
from .tables import ModelCall


def check_budget(config: Ai) -> None:
    """Calls already under way finish, so the budget can be passed by as many as the model pool has slots."""
    if config.daily_budget is None and config.daily_tokens is None:
        return
    spent = costs(days=1)
    money, tokens = sum(row["cost"] for row in spent), sum(row["input_tokens"] + row["output_tokens"] for row in spent)
    for used, most, unit in ((money, config.daily_budget, ""), (tokens, config.daily_tokens, " tokens")):
        if most is not None and used >= most:
            error = BudgetError(f"Today's budget of {most:g}{unit} is used up. Model work goes on after midnight.")
            error.retry_after = start_of(today() + timedelta(1)) - time.time()
            raise error


def costs(days: int) -> list[dict[str, Any]]:
    """Totals by pipeline, step and model, for today and the days before it."""
    groups = (ModelCall.pipeline, ModelCall.step, ModelCall.model)
    sums = (fn.COUNT(ModelCall.id), *map(fn.SUM, (ModelCall.input_tokens, ModelCall.output_tokens, ModelCall.cost)))
    query = ModelCall.select(*groups, *sums).where(ModelCall.at >= start_of(today() - timedelta(days - 1)))
    names = ("pipeline", "step", "model", "calls", "input_tokens", "output_tokens", "cost")
    return [dict(zip(names, row, strict=True)) for row in db.execute(query.group_by(*groups).order_by(*groups))]
