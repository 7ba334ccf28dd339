"""The base of steps that ask a model."""

import io
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal

from etl.core.config import Ai, Config, Model, Name
from etl.core.errors import ThunhanError
from etl.core.home import Home
from etl.core.plugins import Step, Work
from etl.core.yaml_file import suggest
from etl.reading.values import PLAN

from .errors import RejectedError
from .gateway import Gateway, Question, Reply
from .prompts import Prompt


class ModelStep(Step):
    """While its model is not set, it does nothing, and a stage that has only such steps to do is passed over."""

    model: Name = "default"
    """One of `ai.models`."""

    needs_vision: ClassVar[bool] = False

    def fault_in(self, config: Config) -> str | None:
        if self.model != "default" and self.model not in config.ai.models:
            return f"unknown model {self.model!r}" + suggest(self.model, {"default", *config.ai.models})
        return None

    def is_available(self, config: Config) -> bool:
        model = config.ai.resolved(self.model)
        return model is not None and (model.vision or not self.needs_vision)

    def gateway(self, work: Work) -> Gateway | None:
        config, plan = work.home.setup.config, work.get(PLAN)
        if (model := config.ai.resolved(self.model)) is None or not self.is_available(config):
            return None
        afresh = plan is not None and plan.afresh
        return Gateway(config.ai, model, work.pipeline, work.step or "", afresh, lambda s: work.progress(quiet_for=s))

    def check(self, home: Home) -> str | None:
        model = home.setup.config.ai.resolved(self.model)
        return _abilities(model) if model else None


class _Colour(Reply):
    colour: Literal["red", "green", "blue"]


@cache
def _abilities(model: Model) -> str:
    """Try a model with text, and with a picture."""
    from PIL import Image

    gateway, prompt = (
        Gateway(Ai(), model, "doctor", "probe", afresh=True),
        Prompt(Path(__file__).with_name("probe.v1.md")),
    )
    reply, _ = gateway.ask(Question(prompt, _Colour, {"text": "Lá cờ màu đỏ."}, max_tokens=30))
    found = f"{model.name} answers in JSON" + ("" if reply.colour == "red" else ", but got a simple question wrong")
    seen = []
    try:
        for colour in ("blue", "green"):
            Image.new("RGB", (256, 256), colour).save(picture := io.BytesIO(), "JPEG")
            seen.append(gateway.ask(Question(prompt, _Colour, {}, [picture.getvalue()], 30))[0].colour == colour)
    except ThunhanError:  # servers reject a picture with 400 or with 500
        seen = [False]
    if model.vision and not all(seen):
        raise RejectedError(f"{found}; it is declared with `vision: true`, but does not see pictures.")
    hint = "" if model.vision else ": set `vision: true` to use that"
    return f"{found}; it sees pictures{hint}" if all(seen) else f"{found}; it does not see pictures"
