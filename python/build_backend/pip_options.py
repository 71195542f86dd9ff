"""Lists the options that scikit-build-core will pass to CMake. It has no public call for that."""

import os
import shlex
from collections.abc import Mapping

ConfigSettings = Mapping[str, str | list[str]] | None


def cmake_options(config_settings: ConfigSettings) -> list[str]:
    """The builder's options in the order that CMake gets them, so a later one wins."""
    settings = {k.removeprefix("skbuild."): v for k, v in (config_settings or {}).items()}
    definitions = [
        f"{key.removeprefix('cmake.define.')}={value}"
        for key, value in settings.items()
        if key.startswith("cmake.define.")
    ]
    definitions += _items(os.environ.get("SKBUILD_CMAKE_DEFINE", ""))
    return [
        *(f"-D{definition}" for definition in definitions),
        *_items(os.environ.get("SKBUILD_CMAKE_ARGS") or settings.get("cmake.args", "")),
        *shlex.split(os.environ.get("CMAKE_ARGS", "")),
    ]


def _items(value: str | list[str]) -> list[str]:
    items = value.split(";") if isinstance(value, str) else value
    return [item.strip() for item in items if item]
