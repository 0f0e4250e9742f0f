"""The libraries that run a language model, and what to do when this machine lacks one or cannot load it."""

import functools
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from dw2v_core.config.installation import install_command, install_packages_command
from dw2v_core.errors import first_line


class Obstacle(NamedTuple):
    """Why a language model cannot run here."""

    problem: str  # the rest of a sentence that starts with the encoder
    advice: str
    command: str = ""  # the advice leads up to it, and it ends the message, so that it can be copied

    @property
    def next_step(self) -> str:
        return f"{self.advice} {self.command}".rstrip()


@functools.cache
def onnx_obstacle() -> Obstacle | None:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import_module("onnxruntime")
    except (ImportError, OSError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "onnxruntime":
            return Obstacle(
                "needs onnxruntime, which is not installed.",
                "It is not made for every computer. Try to install it with this command, and then start dw2v again:",
                install_packages_command(["onnxruntime"]),
            )
        return explain_load_failure("onnxruntime", error)
    return None


def torch_obstacle() -> Obstacle | None:
    """It only looks for the libraries, since they take seconds to import."""
    if all(map(find_spec, ("torch", "transformers"))):
        return None
    return Obstacle(
        "needs PyTorch and transformers, which are not installed.",
        "Install them with this command, and then start dw2v again:",
        install_command("encoders"),
    )


def explain_load_failure(library: str, error: Exception) -> Obstacle:
    advice = f"Reinstall {library}"
    if sys.platform == "win32":
        advice = "The usual cause is a missing or old Microsoft Visual C++ Redistributable. Install the latest one"
    return Obstacle(
        f"needs {library}, which is installed but cannot be loaded ({first_line(error)}).",
        f"{advice}, and then start dw2v again.",
    )
