"""A folder of files that are slow to make, and so are made once."""

import pickle
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Value = TypeVar("Value")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def derived(self, name: str, write: Callable[[Path], object]) -> Path:
        """The file or folder of this name, written now if it is not there."""
        path = self.folder / name
        if not path.exists():
            say(f"Preparing {self.folder.name}/{name}")
            self.replace(name, write)
        return path

    def replace(self, name: str, write: Callable[[Path], object]) -> None:
        """What is interrupted is never taken for whole."""
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"partial-{name}"
        if partial.is_dir():
            shutil.rmtree(partial)
        partial.unlink(missing_ok=True)
        write(partial)
        partial.rename(self.folder / name)

    def pickled(self, name: str, make: Callable[[], Value]) -> Value:
        with self.derived(f"{name}.pickle", lambda path: write_pickle(make(), path)).open("rb") as file:
            value: Value = pickle.load(file)
        return value


def write_pickle(value: object, path: Path) -> None:
    with path.open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
