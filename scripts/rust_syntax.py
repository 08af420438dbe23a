"""Turns the types in rustdoc's JSON back into Rust, as another crate would write them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

Json = dict[str, Any]


def tagged(value: Json | str) -> tuple[str, Any]:
    """The name and the content of an enum's variant."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: Iterable[str]) -> str:
    inside = ", ".join(parts)
    return inside and f"<{inside}>"


def raw(name: str) -> str:
    """A field's name, where it is also a keyword."""
    return f"r#{name}" if name in ("in", "loop", "match", "move", "type", "use", "yield") else name


@dataclass(frozen=True)
class Syntax:
    definitions: Json
    exported: dict[int, str]
    self_type: str = "Self"
    elided: str | None = None

    def within(self, self_type: str) -> Self:
        return replace(self, self_type=self_type)

    def eliding(self, lifetime: str) -> Self:
        return replace(self, elided=lifetime)

    def name(self, number: int) -> str:
        if number in self.exported:
            return self.exported[number]
        crate, *modules, name = self.definitions[str(number)]["path"]
        # A definition may lie in a private module. These crates export each item near their top.
        if crate in ("core", "alloc", "std"):
            return f"std::{modules[0]}::{name}"
        return f"{crate.removesuffix('_core')}::{name}"

    def path(self, path: Json, constraints: Iterable[str] = ()) -> str:
        name = self.name(path["id"])
        form, given = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if form == "parenthesized":
            return f"{name}({', '.join(map(self.type, given['inputs']))}){self.returns(given)}"
        arguments = [
            self.type(arg["type"]) if "type" in arg else self.lifetime(arg["lifetime"]) for arg in given["args"]
        ]
        arguments += [f"{c['name']} = {self.type(c['binding']['equality']['type'])}" for c in given["constraints"]]
        return name + angled([*arguments, *constraints])

    def lifetime(self, written: str | None) -> str:
        return self.elided or "'_" if written in (None, "'_") else str(written)

    def type(self, value: Json) -> str:
        kind, inner = tagged(value)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "primitive" | "generic":
                return self.self_type if inner == "Self" else str(inner)
            case "tuple":
                return f"({''.join(self.type(part) + ',' for part in inner)})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                return f"&{self.lifetime(inner['lifetime'])} {'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "impl_trait":
                return f"(impl {self.bounds(inner)})"
            case "dyn_trait":
                return f"(dyn {' + '.join(self.path(bound['trait']) for bound in inner['traits'])})"
        raise NotImplementedError(f"a type of the kind {kind}")

    def returns(self, signature: Json) -> str:
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        kind, inner = tagged(bound)
        if kind == "trait_bound":
            return ("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"])
        return f"use<{', '.join(tagged(name)[1] for name in inner)}>" if kind == "use" else str(inner)

    def params(self, *generics: Json) -> list[str]:
        """Those that are declared between angle brackets, lifetimes first."""
        params = [(param["name"], param["kind"].get("type")) for each in generics for param in each["params"]]
        types = [f"{name}: {self.bounds(kind['bounds'])}" for name, kind in params if kind and not kind["is_synthetic"]]
        return [name for name, kind in params if not kind] + types

    def names(self, generics: Json, lifetimes: bool = True) -> str:
        return angled(param["name"] for param in generics["params"] if lifetimes or "type" in param["kind"])

    def where(self, *generics: Json) -> str:
        given = [predicate["bound_predicate"] for each in generics for predicate in each["where_predicates"]]
        clauses = ", ".join(f"{self.type(clause['type'])}: {self.bounds(clause['bounds'])}" for clause in given)
        return clauses and f" where {clauses}"
