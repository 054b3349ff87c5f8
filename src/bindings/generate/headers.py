"""Reads libtarn's public headers into a description, from which each binding's plumbing is generated."""
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "sim/include/tarn"
COMMENT = r"/\*(?:(?!\*/).)*\*/"

# Sizes in 32-bit WebAssembly.
SCALARS = {"bool": 1, "char": 1, "uint8_t": 1, "int16_t": 2, "int": 4, "int32_t": 4, "uint32_t": 4, "float": 4, "size_t": 4, "ptrdiff_t": 4,
           "double": 8, "int64_t": 8, "uint64_t": 8}
VECTORS = {"tarn_vec3", "tarn_quat", "tarn_place", "tarn_position"}

# What users fill in. The members of a FLATTENED struct are given beside their neighbours.
OPTIONS = ("tarn_grid_def", "tarn_grid_scale", "tarn_pool_def", "tarn_pool_tuning", "tarn_ocean_def", "tarn_flow_def", "tarn_flow_edge", "tarn_spring",
           "tarn_world_def", "tarn_world_weather", "tarn_body_def", "tarn_helm", "tarn_floater", "tarn_rig", "tarn_foil", "tarn_propeller",
           "tarn_draw_view")
FLATTENED = {"tarn_world_weather", "tarn_pool_tuning"}
# What each binding fills in by hand, since it is memory or a count of it. Any other such field stops the build.
BY_HAND = {"runtime", "tarn_pool_def.mask", "tarn_flow_def.bed", "tarn_flow_edge.series", "tarn_flow_edge.series_count", "tarn_world_def.land",
           "tarn_body_def.shape", "tarn_floater.shape", "tarn_rig.foil_count", "tarn_rig.propeller_count"}


@dataclass(frozen=True)
class Member:
    """A struct's field, or a function's parameter."""
    name: str
    type: str
    is_pointer: bool
    count: int = 0  # of an array's elements
    comment: str = ""


@dataclass(frozen=True)
class Function:
    result: Member
    parameters: list[Member]
    comment: str


@dataclass
class Description:
    constants: dict[str, int] = field(default_factory=dict)
    enums: dict[str, dict[str, int]] = field(default_factory=dict)  # by their words: "absorb" for TARN_EDGES_ABSORB
    structs: dict[str, list[Member]] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    def size_and_alignment(self, member: Member) -> tuple[int, int]:
        if member.type in self.structs and not member.is_pointer:
            _, size, alignment = self.layout(member.type)
        else:
            size = alignment = 4 if member.is_pointer or member.type in self.enums else SCALARS[member.type]
        return size * max(member.count, 1), alignment

    def layout(self, struct: str) -> tuple[dict[str, int], int, int]:
        """Its members' offsets, its size and its alignment, in 32-bit WebAssembly."""
        offsets: dict[str, int] = {}
        end, widest = 0, 1
        for member in self.structs[struct]:
            size, alignment = self.size_and_alignment(member)
            offsets[member.name] = -(-end // alignment) * alignment
            end, widest = offsets[member.name] + size, max(widest, alignment)
        return offsets, -(-end // widest) * widest, widest

    def is_plain(self, member: Member) -> bool:
        return not member.is_pointer and all(self.is_plain(inner) for inner in self.structs.get(member.type, []))

    def options(self, struct: str) -> list[Member]:
        found = []
        for member in self.structs[struct]:
            if member.name == "reserved" or {member.name, f"{struct}.{member.name}"} & BY_HAND:
                continue
            if not self.is_plain(member):
                raise SystemExit(f"{struct}.{member.name} has a pointer: give it a place in each binding, and list it in BY_HAND")
            found += self.options(member.type) if member.type in FLATTENED else [member]
        return found


def prose(comment: str) -> str:
    return " ".join(re.sub(r"^/\*|\*/$|\n\s*\*(?!/)", " ", comment.strip()).split())


def members(declaration: str, comment: str, constants: dict[str, int]) -> list[Member]:
    if pointer_to_function := re.search(r"\(\*(\w+)\)", declaration):
        return [Member(pointer_to_function[1], "void", True)]
    base, declarators = declaration.replace("const ", "").replace("struct ", "").replace("*const", "*").split(None, 1)
    found = []
    for declarator in declarators.split(","):
        count = 1
        for length in (lengths := re.findall(r"\[([^]]+)\]", declarator)):
            count *= int(eval(length.replace("sizeof(void *)", "POINTER").replace("sizeof(uint32_t)", "4"), {"__builtins__": {}}, constants))
        found.append(Member(re.findall(r"\w+", declarator)[0], base, "*" in declarator.partition("[")[0], count if lengths else 0, prose(comment)))
    return found


def read_enum(body: str, description: Description) -> dict[str, int]:
    values = {name: int(value) for name, value in re.findall(r"(TARN_\w+) =\s+(\d+)", re.sub(COMMENT, "", body, flags=re.S))}
    description.constants.update(values)
    prefix = os.path.commonprefix(list(values)).rpartition("_")[0] + "_"
    return {name.removeprefix(prefix).lower(): value for name, value in values.items()}


def read_struct(body: str, description: Description) -> list[Member]:
    """A comment goes with the declaration on its line, or else with the next."""
    comments = re.findall(COMMENT, body, re.S)
    numbers = iter(range(len(comments)))
    declarations = re.findall(r"(?:\s*@(\d+))*\s*([^;@]+);(?: *@(\d+))?", re.sub(COMMENT, lambda _: f"@{next(numbers)}", body, flags=re.S))
    return [member for before, declaration, after in declarations
            for member in members(declaration, comments[int(after or before)] if after or before else "", description.constants)]


def read_headers(pointer_bytes: int) -> Description:
    description = Description()
    text = "\n".join(path.read_text() for path in sorted(INCLUDE.glob("*.h")))
    description.constants = {name: int(value) for name, value in re.findall(r"#define (TARN_\w+) +(\d+)(?![.\de])", text)}
    description.constants["POINTER"] = pointer_bytes
    limits = {name: f"{float(value):g}" for name, value in re.findall(r"#define (TARN_\w+) +([\d.e]+)f?\s", text)}
    text = re.sub(COMMENT, lambda comment: re.sub(r"TARN_\w+", lambda name: limits.get(name[0], name[0]), comment[0]), text, flags=re.S)
    for body, name in re.findall(r"typedef enum \w+ \{(.*?)\} (\w+);", text, re.S):
        description.enums[name] = read_enum(body, description)
    for body, name in re.findall(r"typedef struct \w+ \{(.*?)\} (\w+);", text, re.S):
        description.structs[name] = read_struct(body, description)
    for comment, head, parameters in re.findall(rf"(?:({COMMENT})\n)?^TARN_API ([^(]+)\(([^;]*)\);", text, re.S | re.M):
        result, = members(head, "", description.constants)
        given = [members(one, "", description.constants)[0] for one in parameters.split(",") if one != "void"]
        description.functions[result.name] = Function(result, [Member(one.name, one.type, one.is_pointer or one.count > 0) for one in given], prose(comment))
    return description
