"""Writes the internal layer: blittable structs and P/Invoke declarations, with their C names."""
import math

from headers import Api, Function, Variable
from spelling import HANDLES, block, escaped, native_type, small_array


def fields_of(member: Variable, api: Api) -> list[str]:
    name, element = escaped(member.name), native_type(member.type, api)
    length = math.prod(member.type.dimensions)
    if not member.type.dimensions:
        return [f"public {element} {name};"]
    if whole := small_array(member.name, member.type):
        return [f"public {whole} {name};"]
    if member.type.base in api.structs:  # a fixed buffer holds only primitive types
        return [f"public {element} {name}__{index};" for index in range(length)]
    return [f"public fixed {element} {name}[{length}];"]


def write_structs(api: Api) -> list[str]:
    lines = []
    for name, struct in api.structs.items():
        fields = [line for member in struct.members for line in fields_of(member, api)]
        lines += ["[StructLayout(LayoutKind.Sequential)]",
                  *block(f"internal unsafe struct {name}", fields), ""]
    return lines


def parameter_type(function: Function, parameter: Variable, api: Api) -> str:
    c_type = parameter.type
    if c_type.base in HANDLES and not function.name.endswith("_destroy"):
        return ("out " if c_type.pointers == 2 else "") + HANDLES[c_type.base]
    return native_type(c_type, api) + ("*" if c_type.dimensions else "")


def write_functions(api: Api) -> list[str]:
    body = []
    for function in api.functions.values():
        result = native_type(function.result, api)
        parameters = ", ".join(f"{parameter_type(function, p, api)} {escaped(p.name)}"
                               for p in function.parameters)
        body += [f"[DllImport(Libraries.{function.library}, ExactSpelling = true, "
                 "CallingConvention = CallingConvention.Cdecl)]",
                 f"public static extern {result} {function.name}({parameters});", ""]
    return block("internal static unsafe class Native", body)
