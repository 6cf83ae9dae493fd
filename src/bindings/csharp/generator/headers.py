"""Reads the public C headers, with their comments, into plain records."""
import operator
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Callable

from pycparser import CParser, c_ast

# The parser needs to know only that these are types, so the system's headers are left empty.
SYSTEM_HEADERS = ["stdbool.h", "stddef.h", "stdint.h", "stdio.h"]
SYSTEM_TYPES = ["bool", "size_t", "uint8_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "FILE"]
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "<<": operator.lshift}


class Unsupported(Exception):
    """The headers hold something that the generator has no rule for."""


@dataclass(frozen=True)
class Type:
    base: str
    pointers: int = 0
    is_const: bool = False
    dimensions: tuple[int, ...] = ()


@dataclass(frozen=True)
class Variable:
    """A parameter or a member. A member's `prefix` is a shorter array that shares its start."""
    name: str
    type: Type
    comment: str = ""
    prefix: "Variable | None" = None


@dataclass(frozen=True)
class Constant:
    name: str
    value: str
    comment: str


@dataclass(frozen=True)
class Enum:
    members: list[Constant]
    comment: str


@dataclass(frozen=True)
class Struct:
    members: list[Variable]
    comment: str

    def has(self, name: str) -> bool:
        return any(member.name == name for member in self.members)


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    library: str
    comment: str


@dataclass
class Api:
    constants: dict[str, Constant] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)  # the comment of each
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    enumerators: dict[str, int] = field(default_factory=dict)


@lru_cache(maxsize=None)
def comments_of(file: str) -> tuple[dict[int, str], dict[int, str]]:
    """Returns, by line number, the comments that end a line and those that head a paragraph."""
    text = Path(file).read_text(encoding="utf-8")
    lines = text.split("\n")
    beside: dict[int, str] = {}
    above: dict[int, str] = {}
    for found in re.finditer(r"/\*(.*?)\*/", text, re.S):
        words = " ".join(re.sub(r"\n\s*\*", " ", found[1]).split())
        first = text.count("\n", 0, found.start()) + 1
        if not lines[first - 1].lstrip().startswith("/*"):
            beside[first] = words
            continue
        line = text.count("\n", 0, found.end()) + 2
        while lines[line - 1].strip():
            above[line] = words
            line += 1
    return beside, above


def comment_at(file: str, line: int) -> str:
    beside, above = comments_of(file)
    return beside.get(line, above.get(line, ""))


def comment_of(node: Any) -> str:
    return comment_at(node.coord.file, node.coord.line)


def evaluate(node: Any, api: Api) -> int:
    if isinstance(node, c_ast.Constant):
        return int(node.value, 0)
    if isinstance(node, c_ast.ID):
        return api.enumerators[node.name]
    if isinstance(node, c_ast.BinaryOp) and node.op in OPERATORS:
        return OPERATORS[node.op](evaluate(node.left, api), evaluate(node.right, api))
    raise Unsupported(f"{node.coord}: this expression cannot be evaluated")


def type_of(node: Any, api: Api) -> Type:
    if isinstance(node, c_ast.FuncDecl):
        return Type("function")
    if isinstance(node, c_ast.TypeDecl):
        is_named = isinstance(node.type, c_ast.IdentifierType)
        base = " ".join(node.type.names) if is_named else node.type.name
        return Type(base, is_const="const" in node.quals)
    inner = type_of(node.type, api)
    if isinstance(node, c_ast.ArrayDecl):
        return replace(inner, dimensions=(evaluate(node.dim, api), *inner.dimensions))
    return replace(inner, pointers=inner.pointers + 1)


def member_of(node: Any, api: Api, owner_comment: str) -> Variable:
    comment = comment_of(node.type if node.name is None else node)
    comment = "" if comment == owner_comment else comment
    if node.name is not None:
        return Variable(node.name, type_of(node.type, api), comment)
    short, whole = (Variable(d.name, type_of(d.type, api), comment) for d in node.type.decls)
    if whole.name != f"all_{short.name}" or whole.type.base != short.type.base:
        raise Unsupported(f"{node.type.coord}: a union must hold the arrays NAME and all_NAME")
    return replace(whole, prefix=short)


def read_enumerators(node: Any, api: Api, owner_comment: str) -> list[Constant]:
    members = []
    value = -1
    for item in node.values.enumerators:
        value = evaluate(item.value, api) if item.value else value + 1
        api.enumerators[item.name] = value
        comment = comment_of(item)
        members.append(Constant(item.name, str(value), "" if comment == owner_comment else comment))
    return members


def read_typedef(node: Any, api: Api) -> None:
    inner = node.type.type
    if isinstance(inner, c_ast.Enum):
        comment = comment_of(inner)
        api.enums[node.name] = Enum(read_enumerators(inner, api, comment), comment)
    elif isinstance(inner, c_ast.Struct) and inner.decls:
        comment = comment_of(inner)
        api.structs[node.name] = Struct([member_of(d, api, comment) for d in inner.decls], comment)
    elif node.name.endswith("_id") and type_of(node.type, api) == Type("uint32_t"):
        api.ids[node.name] = comment_of(node)


def read_function(node: Any, api: Api, library: str) -> Function:
    parameters = [Variable(p.name, type_of(p.type, api)) for p in node.type.args.params if p.name]
    return Function(node.name, type_of(node.type.type, api), parameters, library, comment_of(node))


def read_macros(header: Path, api: Api) -> None:
    for number, line in enumerate(header.read_text(encoding="utf-8").split("\n"), 1):
        found = re.match(r"#define (MF_\w+) +(.+?) *(/\*.*)?$", line)
        if found and not re.fullmatch(r"MF_(API|BEGIN_C|END_C|BUILDING_SHARED)", found[1]):
            api.constants[found[1]] = Constant(found[1], found[2], comment_at(str(header), number))


def preprocess(include: Path, header: str) -> str:
    with tempfile.TemporaryDirectory() as system:
        for name in SYSTEM_HEADERS:
            Path(system, name).touch()
        source = "".join(f"typedef int {name};\n" for name in SYSTEM_TYPES)
        command = [os.environ.get("CC", "cc"), "-E", "-nostdinc", "-U__GNUC__", f"-I{system}",
                   f"-I{include}", "-x", "c", "-"]
        return subprocess.run(command, input=f"{source}#include <moodflock/{header}>\n",
                              stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def read_api(include: Path, libraries: dict[str, str]) -> Api:
    """Reads each library's header. A function belongs to the first library that declares it."""
    api = Api()
    for library, header in libraries.items():
        text = preprocess(include, header)
        for node in CParser().parse(text).ext:
            if isinstance(node, c_ast.Typedef):
                read_typedef(node, api)
            elif isinstance(node.type, c_ast.FuncDecl):
                api.functions.setdefault(node.name, read_function(node, api, library))
            elif isinstance(node.type, c_ast.Enum):
                api.constants.update({c.name: c for c in read_enumerators(node.type, api, "")})
        if library == "Core":
            for file in sorted(set(re.findall(r'^# \d+ "(.*/moodflock/\w+\.h)"', text, re.M))):
                read_macros(Path(file), api)
    return api
