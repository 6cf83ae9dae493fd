"""How C names, types and comments are written in C#."""
import html
import textwrap

from headers import Api, Type, Unsupported

SCALARS = {"void": "void", "bool": "byte", "char": "byte", "uint8_t": "byte", "int32_t": "int",
           "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong", "size_t": "nuint",
           "float": "float", "double": "double"}
HANDLES = {"mf_world": "WorldHandle", "mf_scene": "SceneHandle",
           "mf_classifier": "ClassifierHandle"}
RENAMED = {"mf_event": "WorldEvent"}
KEYWORDS = {"base", "checked", "class", "event", "fixed", "in", "is", "lock", "object", "out",
            "params", "ref", "string"}


def pascal(name: str) -> str:
    words = name.lower().removeprefix("mf_").split("_")
    return RENAMED.get(name, "".join(word.capitalize() for word in words))


def escaped(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def camel(name: str) -> str:
    return escaped(pascal(name)[0].lower() + pascal(name)[1:])


def native_type(c_type: Type, api: Api) -> str:
    """Returns the blittable type for a C type, without its dimensions."""
    base, stars = c_type.base, "*" * c_type.pointers
    if base in SCALARS:
        return SCALARS[base] + stars
    if base in api.ids:
        return "uint" + stars
    if base in api.enums:
        return pascal(base) + stars
    if base in api.structs:
        return base + stars
    if c_type.pointers:  # to a function or to an opaque struct
        return "IntPtr" + stars[1:]
    raise Unsupported(f"the type {base} has no C# spelling")


def public_type(base: str) -> str:
    return "bool" if base == "bool" else SCALARS.get(base) or pascal(base)


def to_public(base: str, value: str, api: Api) -> str:
    if base in api.ids or base in api.structs:
        return f"new {pascal(base)}({value})"
    return f"{value} != 0" if base == "bool" else value


def to_native(base: str, value: str, api: Api) -> str:
    if base in api.ids:
        return f"{value}.Value"
    if base in api.structs:
        return f"{value}.Raw"
    return f"{value} ? (byte)1 : (byte)0" if base == "bool" else value


def small_array(name: str, c_type: Type) -> str | None:
    """Returns the value type that stands for a whole short array, if there is one."""
    if c_type.base == "float" and c_type.dimensions == (2,):
        return "Vector2"
    if c_type.base == "float" and c_type.dimensions == (4,):
        return "Vector4" if name in ("area", "rectangle") else "Scores"
    if c_type.base == "mf_group_id" and c_type.dimensions == (4,):
        return "GroupList"
    return None


def summary(comment: str, c_name: str) -> list[str]:
    text = f"{html.escape(comment, quote=False)} (<c>{c_name}</c>)".lstrip()
    return [f"/// {line}" for line in ["<summary>", *textwrap.wrap(text, 88), "</summary>"]]


def block(head: str, body: list[str]) -> list[str]:
    return [head, "{", *(f"    {line}" if line else "" for line in body), "}"]
