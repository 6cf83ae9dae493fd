"""Translates the parameters of a C function, by the conventions that base.h lists."""
from dataclasses import dataclass, field

from headers import Api, Function, Unsupported, Variable
from spelling import camel, native_type, public_type, small_array, to_native, to_public
from structs import holds_copies

PAIRS = {("x", "y"): "position", ("vx", "vy"): "velocity", ("ax", "ay"): "force",
         ("width", "height"): "size"}
DEFAULTS = {("mf_agent_teleport", "heading"): "Constants.Unset",
            ("mf_squad_add", "name"): "null", ("mf_squad_add", "formation"): "null"}


@dataclass
class Call:
    """The parts of a method, in the order in which they appear."""
    function: Function
    api: Api
    signature: list[str] = field(default_factory=list)
    locals: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # these store pinned pointers in a def
    arguments: list[str] = field(default_factory=lambda: ["world"])
    result: tuple[str, str] | None = None  # the type and the expression
    types: set[str] = field(default_factory=set)

    def default_of(self, parameter: Variable) -> str | None:
        return DEFAULTS.get((self.function.name, parameter.name))

    def declare(self, spelled: str, parameter: Variable) -> str:
        default = self.default_of(parameter)
        name = camel(parameter.name)
        self.signature.append(f"{spelled} {name}" + (f" = {default}" if default else ""))
        return name

    def pin_text(self, pointer: str, text: str, parameter: str, is_optional: bool) -> None:
        encode = "EncodeOptional" if is_optional else "Encode"
        self.pins.append(f"fixed (byte* {pointer} = Utf8.{encode}({text}, "
                         f"stackalloc byte[Utf8.StackSize], nameof({parameter})))")


def add_value(call: Call, parameter: Variable) -> None:
    base = parameter.type.base
    if base == "uint32_t":
        name = call.declare("int", parameter)
        call.arguments.append(f"Errors.CheckNotNegative({name}, nameof({name}))")
    else:
        call.arguments.append(to_native(base, call.declare(public_type(base), parameter), call.api))


def add_text(call: Call, parameter: Variable) -> None:
    is_optional = call.default_of(parameter) is not None
    name = call.declare("string?" if is_optional else "string", parameter)
    call.pin_text(f"{name}Bytes", name, name, is_optional)
    call.arguments.append(f"{name}Bytes")


def add_def(call: Call, parameter: Variable) -> None:
    """Passes a def. In a call that sets a role or a task, null takes it away."""
    base = parameter.type.base
    is_optional = "_set_" in call.function.name or call.default_of(parameter) is not None
    name = call.declare(f"in {public_type(base)}{'?' if is_optional else ''}", parameter)
    value = f"{name}.GetValueOrDefault()" if is_optional else name
    checked = f"{value}.Checked(nameof({name}))"
    call.locals.append(f"{base} {name}Raw = "
                       + (f"{name}.HasValue ? {checked} : default;" if is_optional
                          else f"{checked};"))
    if call.api.structs[base].has("name"):
        call.pin_text(f"{name}Name", f"{value}.Name", name, True)
        call.links.append(f"{name}Raw.name = {name}Name;")
    if call.api.structs[base].has("points"):
        call.locals.append(f"ReadOnlySpan<Vector2> {name}Span = {value}.Points.Span;")
        call.pins.append(f"fixed (Vector2* {name}Points = {name}Span)")
        call.links += [f"{name}Raw.points = (float*){name}Points;",
                       f"{name}Raw.point_count = (uint){name}Span.Length;"]
    call.arguments.append(f"{name}.HasValue ? &{name}Raw : null" if is_optional else f"&{name}Raw")


def add_span(call: Call, parameter: Variable, length: Variable) -> None:
    base = parameter.type.base
    if base == "bool" or (base in call.api.structs and holds_copies(call.api.structs[base])):
        raise Unsupported(f"{call.function.name}: an array of {base} is not blittable")
    element = "byte" if base == "void" else public_type(base)
    element = "Vector2" if parameter.name == "points" else element
    name = call.declare(f"{'ReadOnly' if parameter.type.is_const else ''}Span<{element}>",
                        parameter)
    call.pins.append(f"fixed ({element}* {name}Start = {name})")
    call.arguments += [f"({native_type(parameter.type, call.api)}){name}Start",
                       f"({native_type(length.type, call.api)}){name}.Length"]


def public_result(base: str, value: str, api: Api) -> tuple[str, str]:
    if base in ("uint32_t", "size_t"):
        return "int", f"checked((int){value})"
    return public_type(base), to_public(base, value, api)


def add_output(call: Call, parameter: Variable) -> None:
    if call.result:
        raise Unsupported(f"{call.function.name} has more than one output")
    pointer = native_type(parameter.type, call.api).removesuffix("*") + "*"
    whole = small_array(parameter.name, parameter.type)
    call.locals.append(f"{whole or pointer[:-1]} output = default;")
    call.arguments.append(f"({pointer})&output")
    call.result = ((whole, "output") if whole
                   else public_result(parameter.type.base, "output", call.api))


def add_next(call: Call, rest: list[Variable]) -> int:
    """Translates the first of these parameters, and returns how many of them that took."""
    first, following = rest[0], rest[1] if len(rest) > 1 else None
    c_type = first.type
    whole = small_array(first.name, c_type)
    is_opaque = c_type.pointers and native_type(c_type, call.api).startswith("IntPtr")
    if is_opaque or c_type.pointers > 1 or (c_type.dimensions and not whole):
        raise Unsupported(f"{call.function.name}: there is no rule for the parameter {first.name}")
    if following and (pair := PAIRS.get((first.name, following.name))):
        call.signature.append(f"Vector2 {pair}")
        call.arguments += [f"{pair}.X", f"{pair}.Y"]
        return 2
    call.types.add(c_type.base)
    if whole and c_type.is_const:
        call.arguments.append(f"({native_type(c_type, call.api)}*)&{call.declare(whole, first)}")
        return 1
    if not c_type.pointers and not whole:
        add_value(call, first)
        return 1
    if c_type.base == "char" and c_type.is_const:
        add_text(call, first)
        return 1
    if c_type.base.endswith("_def") and c_type.is_const:
        add_def(call, first)
        return 1

    taken = 1
    lengths = ("capacity", "size") if c_type.base == "void" else ("capacity", "count")
    if following and following.name in lengths and not following.type.pointers:
        add_span(call, first, following)
        taken = 2
    elif c_type.is_const or c_type.base in ("void", "char"):
        raise Unsupported(f"{call.function.name}: the length of {first.name} is not known")
    else:
        add_output(call, first)
    if c_type.base in call.api.structs and [p.name for p in rest[taken:taken + 1]] in (
            ["size"], ["stride"]):
        call.arguments.append(f"(nuint)sizeof({c_type.base})")
        taken += 1
    return taken


def translate(function: Function, api: Api) -> Call:
    call = Call(function, api)
    rest = [p for p in function.parameters[1:] if p.type.base != "mf_error"]
    while rest:
        rest = rest[add_next(call, rest):]
    return call
