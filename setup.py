"""Builds the Python package with CMake. pyproject.toml has the rest."""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        subprocess.run(["cmake", "-S", ROOT, "-B", self.build_temp, "-DMOODFLOCK_PYTHON=ON",
                        f"-DPython3_EXECUTABLE={sys.executable}", "-DMOODFLOCK_WINDOW=OFF",
                        "-DMOODFLOCK_TESTS=OFF", "-DMOODFLOCK_INSTALL=OFF",
                        "-DMOODFLOCK_DETOUR=OFF"], check=True)
        subprocess.run(["cmake", "--build", self.build_temp, "--target", "moodflock_python",
                        "--parallel", str(os.cpu_count() or 1)], check=True)
        shutil.copytree(Path(self.build_temp, "python"), self.build_lib, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("__pycache__"))


header = (ROOT / "src/include/moodflock/base.h").read_text("utf-8")
setup(version=re.findall(r'#define MF_VERSION "(.*)"', header)[0],
      packages=[],
      ext_modules=[Extension("moodflock._native.compiled", [])],
      cmdclass={"build_ext": BuildWithCMake},
      options={"build": {"build_base": "build-wheel"}})  # build/ is CMake's
