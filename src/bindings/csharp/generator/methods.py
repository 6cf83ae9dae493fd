"""Writes a method of World for each C function that takes a world as its first parameter."""
from headers import Api, Function, Type, Unsupported
from parameters import Call, public_result, translate
from spelling import block, camel, pascal, summary

# These are wrapped in the hand-written parts of World.
BY_HAND = {"mf_world_destroy", "mf_world_find_setting", "mf_world_set_predictor",
           "mf_group_set_predictor", "mf_group_set_classifier", "mf_world_load_model",
           "mf_world_set_map"}
# These lend the world's own memory, call back, or repeat another call.
LEFT_OUT = {"mf_group_predictor", "mf_group_classifier", "mf_group_check_classifier",
            "mf_group_set_role", "mf_world_get_map", "mf_world_visit_mesh"}


def method_name(c_name: str) -> str:
    """Keeps the noun only where the id's type or the rest of the name does not give it."""
    noun, rest = c_name.removeprefix("mf_").split("_", 1)
    if noun == "schedule":
        return pascal(c_name)
    if noun != "world" and rest in ("add", "get", "set", "find", "move", "remove"):
        return pascal(f"{rest}_{noun}")
    return pascal(rest)


def id_checks(function: Function, api: Api) -> list[str]:
    """A call with no status gives 0 for a dead id. The id's getter then supplies the error."""
    lines = []
    for parameter in function.parameters:
        if parameter.type.base not in api.ids or parameter.type != Type(parameter.type.base):
            continue
        name = camel(parameter.name)
        getter = api.functions[parameter.type.base.removesuffix("_id") + "_get"]
        struct = getter.parameters[2].type.base
        is_filter = function.name.startswith("mf_world_") and parameter.name == "group"
        lines += block("if (result == 0" + (f" && {name} != GroupId.None)" if is_filter else ")"),
                       ["mf_error error;", f"{struct} unused;",
                        f"Errors.Check(Native.{getter.name}(world, {name}.Value, &unused, "
                        f"(nuint)sizeof({struct}), &error), &error);"])
    return lines


def invocation(call: Call) -> tuple[str, list[str]]:
    """Returns the method's type, and the statements that call C and return."""
    function = call.function
    start = f"Native.{function.name}({', '.join(call.arguments)}"
    result = call.result
    if function.result.base == "mf_status":
        lines = ["mf_error error;", f"Errors.Check({start}, &error), &error);"]
    elif function.result == Type("void"):
        lines = [f"{start});"]
    elif function.result == Type("char", 1, True):
        lines, result = [], ("string?", f"Utf8.DecodeName({start}))")
    elif function.result.pointers or result:
        raise Unsupported(f"{function.name}: there is no rule for its result")
    else:
        lines = [f"var result = {start});", *id_checks(function, call.api)]
        result = public_result(function.result.base, "result", call.api)
        call.types.add(function.result.base)
    return (result[0], [*lines, f"return {result[1]};"]) if result else ("void", lines)


def write_method(call: Call) -> list[str]:
    function = call.function
    spelled, statements = invocation(call)
    statements = [*call.links, *statements]
    if call.pins:
        statements = [*call.pins[:-1], *block(call.pins[-1], statements)]
    body = block("lock (_handle)", ["WorldHandle world = Handle;", *call.locals, *statements])
    if function.library != "Core":
        body.insert(0, f"Libraries.Require{function.library}();")
    name = method_name(function.name)
    if not call.signature and name.endswith(("Count", "Tick", "IsRecording")):
        lines = block(f"public {spelled} {name}", block("get", body))
    else:
        lines = block(f"public {spelled} {name}({', '.join(call.signature)})", body)
    return [*summary(function.comment, function.name), *lines, ""]


def write_world(api: Api) -> tuple[list[str], set[str]]:
    """Returns the class, and the C types that its methods show."""
    body: list[str] = []
    types: set[str] = set()
    for function in api.functions.values():
        takes_world = function.parameters and function.parameters[0].type.base == "mf_world"
        if takes_world and function.name not in BY_HAND | LEFT_OUT:
            call = translate(function, api)
            body += write_method(call)
            types |= call.types
    return block("public sealed unsafe partial class World", body), types
