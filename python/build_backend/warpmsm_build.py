"""The build backend: scikit-build-core's, which here also asks for nvcc if the build is for GPUs.

A list in pyproject.toml cannot depend on the machine, and scikit-build-core's plugins are not told
of --config-settings.
"""

from scikit_build_core import build
from scikit_build_core.build import *  # noqa: F403  # The other hooks of PEP 517 and PEP 660.

import nvcc_wheels
from pip_options import ConfigSettings, cmake_options


def get_requires_for_build_wheel(config_settings: ConfigSettings = None) -> list[str]:
    nvcc = nvcc_wheels.requirements(cmake_options(config_settings))
    return [*build.get_requires_for_build_wheel(config_settings), *nvcc]


def get_requires_for_build_editable(config_settings: ConfigSettings = None) -> list[str]:
    nvcc = nvcc_wheels.requirements(cmake_options(config_settings))
    return [*build.get_requires_for_build_editable(config_settings), *nvcc]
