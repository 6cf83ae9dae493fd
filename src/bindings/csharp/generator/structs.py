"""Writes the public structs. Each wraps its C struct, and shows the members as properties."""
from headers import Api, Struct, Type, Unsupported, Variable
from spelling import (block, escaped, pascal, public_type, small_array, summary, to_native,
                      to_public)

# Besides the defs, these are filled by the caller.
EDITABLE = {"mf_tile_kind"}


def is_shown(member: Variable, owner: Struct) -> bool:
    is_length = member.name == "point_count" and owner.has("points")
    return member.name != "struct_size" and not is_length and not member.type.pointers


def holds_copies(struct: Struct) -> bool:
    """Returns whether the public struct holds more than its C struct, and so is not blittable."""
    return struct.has("name") or struct.has("points")


def accessors(spelled: str, name: str, read: str, write: str | None) -> list[str]:
    if write is None:
        return [f"public readonly {spelled} {name} => {read};"]
    return block(f"public {spelled} {name}", [f"readonly get => {read};", f"set => {write};"])


def write_prefix(whole: Variable, prefix: Variable, is_editable: bool) -> list[str]:
    """Writes a property for the four built-in scores at the start of a longer array."""
    if small_array(prefix.name, prefix.type) != "Scores":
        return []
    pin = f"fixed (float* all = Raw.{whole.name})"
    body = [f"{'readonly ' if is_editable else ''}get {{ {pin} {{ return *(Scores*)all; }} }}"]
    if is_editable:
        body.append(f"set {{ {pin} {{ *(Scores*)all = value; }} }}")
    return [*summary(prefix.comment, prefix.name),
            *block(f"public {'' if is_editable else 'readonly '}Scores {pascal(prefix.name)}",
                   body)]


def write_array(member: Variable, is_editable: bool) -> list[str]:
    """Writes methods that read and write one element of an array."""
    length, *rest = member.type.dimensions
    name = pascal((member.prefix or member).name)
    element = small_array("", Type(member.type.base, dimensions=tuple(rest)))
    if (rest and not element) or member.type.base not in ("float", "uint32_t"):
        raise Unsupported(f"there is no rule for the array {member.name}")
    element = element or public_type(member.type.base)
    pin = f"fixed (void* all = Raw.{member.name})"
    item = f"(({element}*)all)[Errors.CheckIndex(index, {length})]"
    lines = [*summary(f"Reads one of the {length} elements.", member.name),
             f"public readonly {element} Get{name}(int index) {{ {pin} {{ return {item}; }} }}"]
    if is_editable:
        lines += [*summary(f"Writes one of the {length} elements.", member.name),
                  f"public void Set{name}(int index, {element} value) "
                  f"{{ {pin} {{ {item} = value; }} }}"]
    return lines + (write_prefix(member, member.prefix, is_editable) if member.prefix else [])


def write_member(member: Variable, is_editable: bool, api: Api) -> list[str]:
    name, raw, base = pascal(member.name), f"Raw.{escaped(member.name)}", member.type.base
    whole = small_array(member.name, member.type)
    if member.type.dimensions and not whole:
        return write_array(member, is_editable)
    read, value = (raw, "value") if whole else (to_public(base, raw, api),
                                                to_native(base, "value", api))
    write = f"{raw} = {value}" if is_editable else None
    return [*summary(member.comment, member.name),
            *accessors(whole or public_type(base), name, read, write)]


def write_struct(c_name: str, api: Api) -> list[str]:
    struct, name = api.structs[c_name], pascal(c_name)
    is_def = struct.has("struct_size")
    is_editable = is_def or c_name in EDITABLE
    setter = " set;" if is_editable else ""
    body = [f"internal {c_name} Raw;", ""]
    copying = ["Raw = raw;"]
    for member in struct.members:
        if member.name == "name":
            body += [*summary(member.comment, "name"), f"public string? Name {{ get;{setter} }}"]
            copying.append("Name = Utf8.DecodeName(raw.name);")
        elif member.name == "points":
            body += [*summary(member.comment, "points"),
                     f"public ReadOnlyMemory<Vector2> Points {{ get;{setter} }}"]
            copying.append("Points = new Span<Vector2>(raw.points, (int)raw.point_count)"
                           ".ToArray();")
        elif is_shown(member, struct):
            body += write_member(member, is_editable, api)
        elif member.type.pointers and c_name != "mf_world_def":  # its callbacks are left out
            raise Unsupported(f"there is no rule for the pointer {c_name}.{member.name}")
    body += block(f"internal {name}(in {c_name} raw)", copying)
    if is_def:
        body += [*summary("Starts with the default values.", f"{c_name}_init"),
                 *block(f"public {name}()",
                        ["Libraries.RequireCore();", f"{c_name} raw;",
                         f"Native.{c_name}_init(&raw, (nuint)sizeof({c_name}));", "Raw = raw;"]),
                 f"internal readonly {c_name} Checked(string parameter) =>",
                 f"    Raw.struct_size != 0 ? Raw : throw Errors.Uninitialized(nameof({name}), "
                 "parameter);"]
    return [*summary(struct.comment, c_name), *block(f"public unsafe struct {name}", body), ""]


def reachable(roots: set[str], api: Api) -> set[str]:
    """Returns these types, and those that their members show."""
    found = set(roots)
    for name in roots & api.structs.keys():
        struct = api.structs[name]
        found |= reachable({m.type.base for m in struct.members if is_shown(m, struct)}, api)
    return found


def write_structs(api: Api, public: set[str]) -> list[str]:
    return [line for name in api.structs if name in public for line in write_struct(name, api)]
