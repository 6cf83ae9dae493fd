"""Writes the constants, the enums and the types of id."""
import os
import re

from headers import Api, Constant, Enum
from spelling import block, pascal, summary

LIMITS = {"UINT32_MAX": "uint.MaxValue", "UINT64_MAX": "ulong.MaxValue"}


def enumerator_name(enum: Enum, name: str) -> str:
    shared = os.path.commonprefix([member.name for member in enum.members])
    return pascal(name[shared.rfind("_") + 1:].removeprefix("ERROR_"))


def none_of(id_type: str) -> str:
    return f"MF_NO_{id_type.removeprefix('mf_').removesuffix('_id').upper()}"


def type_and_value(constant: Constant, api: Api) -> tuple[str, str]:
    text = constant.value
    for name, enum in api.enums.items():
        if any(member.name == text for member in enum.members):
            return pascal(name), f"{pascal(name)}.{enumerator_name(enum, text)}"
    if text in LIMITS:
        return LIMITS[text].split(".")[0], LIMITS[text]
    if text in api.constants:
        return type_and_value(api.constants[text], api)[0], pascal(text)
    value = re.sub(r"MF_\w+", lambda name: pascal(name[0]), text)
    for pattern, spelled in [('"', "string"), (r"[.e]\d+F", "float"), (r"\d\.\d", "double")]:
        if re.search(pattern, text):
            return spelled, value
    return "int", value


def write_constants(api: Api) -> list[str]:
    body = []
    for constant in api.constants.values():
        spelled, value = type_and_value(constant, api)
        body += [*summary(constant.comment, constant.name), f'[NativeName("{constant.name}")]',
                 f"public const {spelled} {pascal(constant.name)} = {value};", ""]
    return ["/// <summary>The limits and special values of the C headers.</summary>",
            *block("public static class Constants", body)]


def write_enums(api: Api, public: set[str]) -> list[str]:
    lines = []
    for name, enum in api.enums.items():
        body = []
        for member in enum.members:
            body += [*summary(member.comment, member.name), f'[NativeName("{member.name}")]',
                     f"{enumerator_name(enum, member.name)} = {member.value},"]
        access = "public" if name in public else "internal"
        lines += [*summary(enum.comment, name), *block(f"{access} enum {pascal(name)}", body), ""]
    return lines


def write_ids(api: Api) -> list[str]:
    lines = []
    for c_name, comment in api.ids.items():
        name = pascal(c_name)
        text = "Value.ToString(System.Globalization.CultureInfo.InvariantCulture)"
        body = ["/// <inheritdoc/>", f"public override string ToString() => {text};"]
        if none_of(c_name) in api.constants:
            body += [*summary("The id that stands for none.", none_of(c_name)),
                     f"public static {name} None => new(Constants.{pascal(none_of(c_name))});"]
        lines += [*summary(comment, c_name), '/// <param name="Value">The number.</param>',
                  *block(f"public readonly record struct {name}(uint Value)", body), ""]
    return lines
