"""The home folder: the YAML files, and the data under data/."""

import os
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from . import database, events
from .assembly import assemble_on_demand
from .errors import ConfigError
from .file_store import FileStore, open_file_store
from .memory import Memory, WorkerMemory
from .pipeline import Setup
from .yaml_file import YamlFile


def packaged(name: str) -> Path:
    """One of the YAML files that the package carries."""
    return Path(str(files("etl.defaults") / name))


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().absolute()
        self.data = self.folder / "data"
        self.memory: Memory = WorkerMemory()

    @classmethod
    def find(cls, given: Path | None = None) -> "Home":
        if chosen := given or os.environ.get("THUNHAN_HOME"):
            return cls(Path(chosen))
        if Path("pipelines.yaml").is_file():
            return cls(Path.cwd())
        from platformdirs import user_data_path

        return cls(user_data_path("thunhan"))

    @property
    def pipelines_path(self) -> Path:
        own = self.folder / "pipelines.yaml"
        return own if own.exists() else packaged("pipelines.yaml")

    @cached_property
    def setup(self) -> Setup:
        return assemble_on_demand(YamlFile(self.pipelines_path))

    @cached_property
    def files(self) -> FileStore:
        return open_file_store(os.environ.get("THUNHAN_FILES_URL"), self.data / "files")

    def open(self, *, migrate: bool = True) -> "Home":
        """Make the data folder if need be, and point this process at an up-to-date database."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self.data.mkdir(mode=0o700, exist_ok=True)
            if not (ignore := self.data / ".gitignore").exists():
                ignore.write_text("*\n")
        except OSError as error:
            raise ConfigError(f"Cannot keep data in {self.data}: {error.strerror}. Choose another --home.") from error
        events.write_to(self.data / "events.jsonl")
        database.connect(os.environ.get("THUNHAN_DATABASE_URL"), self.data / "thunhan.db")
        if migrate:
            database.migrate()
        return self
