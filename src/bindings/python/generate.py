"""Writes the C source of the extension module, whose declarations come from the headers.

Usage: generate.py COMPILER OUTPUT HEADER...
The C compiler checks each declaration and each struct's layout when it builds that source.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from cffi import FFI


def preprocess(compiler: str, headers: list[Path], *options: str) -> str:
    """Runs the preprocessor with empty standard headers, whose types cffi knows already."""
    with tempfile.TemporaryDirectory() as empty:
        for header in headers:
            for name in re.findall(r"#include <(\w+\.h)>", header.read_text("utf-8")):
                Path(empty, name).touch()
        command = [compiler, "-E", "-P", "-nostdinc", "-U__GNUC__", "-I", empty,
                   "-I", str(headers[0].parent.parent), *options, "-x", "c", "-"]
        return subprocess.run(command, input=includes(headers), stdout=subprocess.PIPE,
                              encoding="utf-8", check=True).stdout


def includes(headers: list[Path]) -> str:
    return "".join(f'#include "{header}"\n' for header in headers)


def constants(macros: str) -> str:
    """Declares each macro that stands for a number. The compiler supplies the values."""
    lines = []
    for name, value in re.findall(r'^#define (MF_\w+) ([^"\n]+)$', macros, re.MULTILINE):
        is_real = re.search(r"\d\.\d|\de-?\d", value)
        lines.append(f"static const double {name};" if is_real else f"#define {name} ...")
    return "\n".join(lines)


def main(compiler: str, output: str, *paths: str) -> None:
    headers = [Path(path) for path in paths]
    ffi = FFI()
    ffi.cdef(preprocess(compiler, headers) + constants(preprocess(compiler, headers, "-dM")))
    ffi.set_source("moodflock._native.compiled", includes(headers))
    ffi.emit_c_code(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
