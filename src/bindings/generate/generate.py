"""Writes one binding's plumbing, or the reference of them all. Usage: generate.py KIND FILE [LIBRARY]"""
import ctypes
import json
import re
import struct
import sys
from pathlib import Path
from typing import Any, Callable, Iterator

from headers import FLATTENED, OPTIONS, VECTORS, Description, Member, read_headers

NOTICE = "Generated from libtarn's headers by src/bindings/generate. Do not edit."
SHADERS = Path(__file__).resolve().parents[3] / "shaders/water"


def title(name: str) -> str:
    return "".join(word.title() for word in name.removeprefix("tarn_").removesuffix("_def").split("_")) + "Options"


def camel(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def shader() -> str:
    return "".join((SHADERS / name).read_text() for name in ("model.glsl", "drawing_fields.glsl", "curl.glsl", "drawing.glsl"))


def in_order(api: Description) -> list[str]:
    """The structs, each after those that it holds."""
    done: dict[str, None] = {}

    def add(name: str) -> None:
        for member in api.structs[name]:
            if member.type in api.structs and not member.is_pointer:
                add(member.type)
        done[name] = None

    for name in api.structs:
        add(name)
    return list(done)


def python(api: Description) -> Iterator[str]:
    def ctype(member: Member) -> str:
        special = {"size_t": "c.c_size_t", "ptrdiff_t": "c.c_ssize_t", "void": "None"}
        one = ("c.c_char_p" if member.type == "char" else "c.c_void_p") if member.is_pointer else member.type if member.type in api.structs else \
            "c.c_int" if member.type in api.enums else special.get(member.type, f"c.c_{member.type.removesuffix('_t')}")
        return f"{one} * {member.count}" if member.count else one

    def hint(member: Member) -> str:
        one = f"Literal[{', '.join(map(repr, api.enums[member.type]))}]" if member.type in api.enums else "ArrayLike" if member.type in VECTORS else \
            title(member.type) if member.type in api.structs else {"float": "float", "double": "float", "bool": "bool"}.get(member.type, "int")
        return f"Sequence[{one}]" if member.count else one

    yield f'"""{NOTICE}"""\nfrom __future__ import annotations\n\nimport ctypes as c\nfrom typing import Any, Literal, Sequence, TypedDict\n'
    yield f"from numpy.typing import ArrayLike\n\nCONSTANTS = {api.constants!r}\nFLATTENED = {sorted(FLATTENED)!r}\nVECTORS = {sorted(VECTORS)!r}"
    yield f"ENUMS = {api.enums!r}"
    for name in in_order(api):
        yield f"\n\nclass {name}(c.Structure):\n    _fields_ = [{', '.join(f'({one.name!r}, {ctype(one)})' for one in api.structs[name])}]"
        yield f"    enums_: dict[str, str] = {({one.name: one.type for one in api.structs[name] if one.type in api.enums})!r}"
        yield f"    options_: list[str] = {[one.name for one in (api.options(name) if name in OPTIONS else api.structs[name]) if one.name != 'reserved']!r}"
    for name in OPTIONS:
        described = "".join(f"\n    {one.name}: {one.comment}" for one in api.options(name) if one.comment)
        yield f'\n\nclass {title(name)}(TypedDict, total=False):\n    """The fields of {name}.\n{described}\n    """'
        yield from (f"    {one.name}: {hint(one)}" for one in api.options(name))
    yield "\n\n# Each function's result, its parameters' names and types, and its comment.\nFUNCTIONS: dict[str, tuple[Any, dict[str, Any], str]] = {"
    for name, function in api.functions.items():
        yield f"    {name!r}: ({ctype(function.result)}, {{{', '.join(f'{one.name!r}: {ctype(one)}' for one in function.parameters)}}}, {function.comment!r}),"
    yield "}"


def used_by_javascript(api: Description) -> list[str]:
    """The functions that it names, whole or with ${kind} for a kind of water."""
    source = "".join(path.read_text() for path in Path(__file__).resolve().parents[1].glob("javascript/*.js") if path.name not in ("api.js", "shader.js"))
    kinds = ("grid", "pool", "ocean", "flow", "world", "shape", "spray", "drawing")
    named = {re.sub(r"\$\{[^}]*\}", kind, name) for name in re.findall(r"tarn_(?:\$\{[^}]*\}|\w)+", source) for kind in kinds}
    return [name for name in api.functions if name in named]


def javascript(api: Description) -> Iterator[str]:
    def hint(member: Member) -> str:
        words = " | ".join(map(json.dumps, map(camel, api.enums.get(member.type, []))))
        vector = {"tarn_quat": "Quaternion", "tarn_place": "Place"}.get(member.type, "Vector")
        one = words or (vector if member.type in VECTORS else title(member.type) if member.type in api.structs else
                        {"bool": "boolean", "uint32_t": "number | boolean", "uint64_t": "number | bigint"}.get(member.type, "number"))
        return f"ArrayLike<{one}>" if member.count else one

    def row(name: str) -> object:
        offsets, size, _ = api.layout(name)
        fields = {camel(one.name): [offsets[one.name], "pointer" if one.is_pointer else one.type, one.count] for one in api.structs[name] if one.name != "reserved"}
        return {"size": size, "fields": fields, **({"options": [camel(one.name) for one in api.options(name)]} if name in OPTIONS else {})}

    functions = {name: api.functions[name] for name in used_by_javascript(api)}
    needed = {one.type for function in functions.values() for one in (function.result, *function.parameters)}
    for name in reversed(in_order(api)):
        needed |= {one.type for one in api.structs[name]} if name in needed else set()
    yield f"/** @file {NOTICE} */\n"
    yield "/** @typedef {{ x: number, y: number, z: number } | readonly number[]} Vector */"
    yield "/** @typedef {{ x: number, y: number, z: number, w: number } | readonly number[]} Quaternion */"
    yield "/** @typedef {{ x: number, z: number } | readonly number[]} Place */"
    for name in OPTIONS:
        yield f"/**\n * The fields of {name}.\n * @typedef {{object}} {title(name)}"
        yield from (f" * @property {{{hint(one)}}} [{camel(one.name)}] {one.comment}".rstrip() for one in api.options(name))
        yield " */"
    tables = {
        "STRUCTS": ("{ size: number, fields: Record<string, [number, string, number]>, options?: string[] }", {name: row(name) for name in api.structs if name in needed}),
        "ENUMS": ("Record<string, number>", {name: {camel(word): value for word, value in words.items()} for name, words in api.enums.items() if name in needed}),
        "FUNCTIONS": ("string[][]", {name: [[camel(one.name), "pointer" if one.is_pointer else one.type] for one in function.parameters]
                                     for name, function in functions.items()})}
    for name, (value_type, table) in tables.items():
        yield f"/** @type {{Record<string, {value_type}>}} */\nexport const {name} = {json.dumps(table, separators=(',', ':'))};"
    yield f"export const FLATTENED = {json.dumps(sorted(FLATTENED))};\nexport const VECTORS = {json.dumps(sorted(VECTORS))};"
    yield f"export const MAX_EVENTS = {api.constants['TARN_MAX_EVENTS']};"


def javascript_shader(_: Description) -> Iterator[str]:
    yield f"/** @file {NOTICE} */\n\n/** tarn_water.glsl. @type {{string}} */\nexport const SHADER = {json.dumps(shader())};"


def wasm_exports(api: Description) -> Iterator[str]:
    yield json.dumps(["_" + name for name in ("malloc", "free", *used_by_javascript(api))])


def wasm_layouts(api: Description) -> Iterator[str]:
    yield f"/* {NOTICE} It holds JavaScript's offsets to the compiler's. */\n#include <tarn/tarn.h>"
    for name in api.structs:
        offsets, size, _ = api.layout(name)
        yield f'_Static_assert(sizeof({name}) == {size}{"".join(f" && offsetof({name}, {one}) == {at}" for one, at in offsets.items())}, "{name}");'


def godot(api: Description) -> Iterator[str]:
    """Tables for src/bindings/godot/records.h."""
    simple = {"float": "FLOAT", "double": "DOUBLE", "bool": "BOOL", "int": "INT", "uint32_t": "UINT32", "uint64_t": "UINT64", "tarn_vec3": "VECTOR3",
              "tarn_place": "VECTOR2", "tarn_quat": "QUATERNION", "tarn_body_id": "UINT64"}

    def fields(name: str, outer: str, path: str = "") -> Iterator[str]:
        wanted = {one.name for one in api.options(name)} if name in OPTIONS else {one.name for one in api.structs[name]} - {"reserved"}
        for one in api.structs[name]:
            if one.type in FLATTENED:
                yield from fields(one.type, outer, f"{one.name}.")
            elif one.name in wanted:
                kind = "WORD" if one.type in api.enums else simple.get(one.type, "RECORD")
                words = json.dumps(",".join(api.enums[one.type])) if kind == "WORD" else "NULL"
                inner = f"&{one.type}_record" if kind == "RECORD" else "NULL"
                yield f'    {{"{one.name}", offsetof({outer}, {path}{one.name}), FIELD_{kind}, {one.count}, sizeof({one.type}), {words}, {inner}}},'

    yield f'/* {NOTICE} */\n#include "records.h"'
    for name in in_order(api):
        if name in (*OPTIONS, "tarn_sample", "tarn_forces", "tarn_body_state", "tarn_event", "tarn_trim", "tarn_flow_account"):
            yield f"static const struct field {name}_fields[] = {{"
            yield from fields(name, name)
            yield f'    {{0}}}};\nconst struct record {name}_record = {{"{name}", {name}_fields}};'


def defaults_of(api: Description, name: str, library: ctypes.CDLL, module: dict[str, Any]) -> dict[str, str]:
    """Asks the built library, through Python's description of it."""
    maker = next((one for one, function in api.functions.items() if "default" in one and function.result.type == name), None)
    if maker:
        getattr(library, maker).restype = module[name]
    made = getattr(library, maker)() if maker else module[name]()

    def shown(member: Member, value: Any) -> str:
        if member.type in api.enums:
            return f"`{list(api.enums[member.type])[value]}`"
        if member.type in VECTORS:
            return ", ".join(f"{getattr(value, part.name):g}" for part in api.structs[member.type])
        return "" if member.count else str(value).lower() if member.type == "bool" else f"{value:.4g}".replace("1e+04", "10000")

    owners = [(name, made), *((one.type, getattr(made, one.name)) for one in api.structs[name] if one.type in FLATTENED)]
    return {one.name: shown(one, getattr(owner, one.name)) for kind, owner in owners for one in api.structs[kind] if one in api.options(name)}


def reference(api: Description) -> Iterator[str]:
    library, module = ctypes.CDLL(sys.argv[3]), dict[str, Any]()
    exec("\n".join(python(api)), module)
    yield "# Options in the bindings\n\nThis page is generated from the headers, which say more. Python and GDScript use these names; JavaScript writes"
    yield "`windDirection` for `wind_direction`. Godot's `sheet` is a grid."
    for name in OPTIONS:
        if name in FLATTENED:
            continue
        defaults = defaults_of(api, name, library, module)
        yield f"\n## {title(name)}\n\n| Field of `{name}` | Takes | Default | Notes |\n|---|---|---|---|"
        for one in api.options(name):
            takes = ", ".join(f"`{word}`" for word in api.enums.get(one.type, [])) or {
                "float": "a number", "double": "a number", "bool": "true or false", "tarn_vec3": "x, y, z", "tarn_quat": "x, y, z, w", "tarn_place": "x, z"}.get(
                one.type, title(one.type) if one.type in api.structs else "a whole number")
            yield f"| `{one.name}` | {f'up to {one.count} of: ' if one.count else ''}{takes} | {defaults[one.name]} | {one.comment} |".replace("  |", " |")


KINDS: dict[str, Callable[[Description], Iterator[str]]] = {
    "python": python, "javascript": javascript, "javascript-shader": javascript_shader,
    "wasm-exports": wasm_exports, "wasm-layouts": wasm_layouts, "godot": godot, "reference": reference}

if __name__ == "__main__":
    Path(sys.argv[2]).write_text("\n".join(KINDS[sys.argv[1]](read_headers(struct.calcsize("P") if sys.argv[1] in ("python", "reference") else 4))) + "\n")
