"""Writes a Rust program that uses every public item of the library, exactly as the item stands.

While that program compiles, no item has gone, changed its type or lost a trait, and nothing that users could
match, build or implement in full has grown. It reads rustdoc's JSON on standard input: see docs/releasing.md.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from rust_syntax import Json, Syntax, angled, raw, tagged

FORMAT_VERSION = 57
# Stable Rust cannot name these.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}


class Library:
    def __init__(self, rustdoc: Json) -> None:
        self.index: Json = rustdoc["index"]
        self.public = sorted(self.exports("lanista", self.item(rustdoc["root"])), key=lambda export: export[0])
        self.syntax = Syntax(rustdoc["paths"], {item["id"]: path for path, item in self.public})

    def item(self, number: int) -> Json:
        item: Json = self.index[str(number)]
        return item

    def items(self, numbers: Iterable[int | None]) -> list[Json]:
        """Those that are public."""
        return [self.item(number) for number in numbers if number is not None]

    def exports(self, path: str, module: Json) -> Iterator[tuple[str, Json]]:
        for entry in self.items(module["inner"]["module"]["items"]):
            use = entry["inner"].get("use")
            name, item = (use["name"], self.item(use["id"])) if use else (entry["name"], entry)
            if use and use["is_glob"]:
                yield from self.exports(path, item)
                continue
            yield f"{path}::{name}", item
            if "module" in item["inner"]:
                yield from self.exports(f"{path}::{name}", item)

    def uses(self, path: str, item: Json) -> Iterator[str]:
        syntax = self.syntax
        kind, inner = tagged(item["inner"])
        match kind:
            case "module":
                yield f"use {path} as _;"
            case "constant":
                yield f"const _: {syntax.type(inner['type'])} = {path};"
            case "function":
                yield self.call(path, inner, syntax)
            case "type_alias":
                generics, alias = angled(syntax.params(inner["generics"])), path + syntax.names(inner["generics"])
                yield f"fn same{generics}(it: {alias}) -> {syntax.type(inner['type'])} {{ it }}"
            case "trait":
                yield from self.trait(path, inner)
            case "struct" | "enum":
                generics, whole = angled(syntax.params(inner["generics"])), path + syntax.names(inner["generics"])
                yield f"fn take{generics}(it: {whole}) {{ match it {{ {self.arms(path, item)} }} }}"
                yield from self.discriminants(path, inner.get("variants", []))
                yield from self.impls([impl["inner"]["impl"] for impl in self.items(inner["impls"])])
            case _:
                raise NotImplementedError(f"{path} is a {kind}")

    def call(self, path: str, function: Json, syntax: Syntax, *outer: Json) -> str:
        inputs = function["sig"]["inputs"]
        arguments = [f"a{place}" for place in range(len(inputs))]
        types = [syntax.type(given) for _, given in inputs]
        params = syntax.params(*outer, function["generics"])
        receiver = inputs[0][1].get("borrowed_ref") if inputs and inputs[0][0] == "self" else None
        if receiver and not receiver["lifetime"]:
            # What a method returns borrows from `self` alone.
            syntax = syntax.eliding("'this")
            types[0], params = syntax.type(inputs[0][1]), ["'this", *params]
        given = ", ".join(f"{name}: {kind}" for name, kind in zip(arguments, types, strict=True))
        head = f"{'const ' * function['header']['is_const']}fn call{angled(params)}({given})"
        bounds = syntax.where(*outer, function["generics"])
        return f"{head}{syntax.returns(function['sig'])}{bounds} {{ {path}({', '.join(arguments)}) }}"

    def trait(self, path: str, trait: Json) -> Iterator[str]:
        required = []
        for member in self.items(trait["items"]):
            function = member["inner"]["function"]
            yield self.call(f"{path}::{member['name']}", function, self.syntax.within("Mine"))
            if not function["has_body"]:
                given = ", ".join(f"{name}: {self.syntax.type(kind)}" for name, kind in function["sig"]["inputs"])
                generics, returns = (
                    angled(self.syntax.params(function["generics"])),
                    self.syntax.returns(function["sig"]),
                )
                required.append(f"fn {member['name']}{generics}({given}){returns} {{ panic!() }}")
        yield f"impl {path} for Mine {{ {' '.join(required)} }}"
        if trait["is_dyn_compatible"]:
            yield f"fn object(_: &dyn {path}) {{}}"

    def arms(self, path: str, item: Json) -> str:
        enum = item["inner"].get("enum")
        if not enum:
            return self.arm(path, item)
        arms = [self.arm(f"{path}::{variant['name']}", variant) for variant in self.items(enum["variants"])]
        is_open = "non_exhaustive" in item["attrs"] or enum["has_stripped_variants"]
        return " ".join(arms + ["_ => {}"] * is_open)

    def arm(self, path: str, item: Json) -> str:
        """Takes a struct or a variant apart, and makes a new one if users can."""
        shape, content = tagged(tagged(item["inner"])[1]["kind"])
        is_tuple, has_names = shape == "tuple", isinstance(content, dict)
        numbers: list[Any] = content["fields"] if has_names else content or []
        is_open = "non_exhaustive" in item["attrs"] or None in numbers or has_names and content["has_stripped_fields"]
        fields = {raw(field["name"]): self.syntax.type(field["inner"]["struct_field"]) for field in self.items(numbers)}
        bound = [f"{name}: ref f{place}" for place, name in enumerate(fields)]
        # A raw pointer, since a reference would coerce to more than its own type.
        body = [f"let _: *const {kind} = f{place};" for place, kind in enumerate(fields.values())]
        if not is_open:
            values = ", ".join("panic!()" if is_tuple else f"{name}: panic!()" for name in fields)
            made = f"({values})" if is_tuple else f" {{ {values} }}" if has_names else ""
            body.append(f"[it, {path}{made}];")
        return f"{path} {{ {', '.join([*bound, '..'])} }} => {{ {' '.join(body)} }}"

    def discriminants(self, path: str, numbers: list[int]) -> Iterator[str]:
        variants = self.items(numbers)
        bare = [v for v in variants if v["inner"]["variant"]["kind"] == "plain" and "non_exhaustive" not in v["attrs"]]
        if bare and bare == variants:
            value, checks = -1, []
            for variant in variants:
                written = variant["inner"]["variant"]["discriminant"]
                value = int(written["value"]) if written else value + 1
                checks.append(f"{path}::{variant['name']} as isize == {value}")
            yield f"assert!({' && '.join(checks)});"

    def impls(self, impls: list[Json]) -> Iterator[str]:
        traits: dict[tuple[str, str, str, str], list[str]] = defaultdict(list)
        for impl in impls:
            trait, generics = impl["trait"], impl["generics"]
            if impl["blanket_impl"] or impl["is_negative"] or trait and trait["path"] in UNSTABLE_TRAITS:
                continue
            whole = self.syntax.type(impl["for"])
            syntax, members = self.syntax.within(whole), self.items(impl["items"])
            if trait:
                types = {m["name"]: m["inner"]["assoc_type"]["type"] for m in members if "assoc_type" in m["inner"]}
                constraints = [f"{name} = {syntax.type(kind)}" for name, kind in types.items()]
                bound = syntax.eliding("'any").path(trait, constraints)
                names = syntax.names(generics, lifetimes=False)
                traits[whole, angled(syntax.params(generics)), names, syntax.where(generics)].append(bound)
                continue
            for member in members:
                kind, inner = tagged(member["inner"])
                path = f"<{whole}>::{member['name']}"
                if kind == "function":
                    yield self.call(path, inner, syntax, generics)
                else:
                    constant = syntax.eliding("'static").type(inner["type"])
                    yield f"const fn get{angled(syntax.params(generics))}() -> {constant} {{ {path} }}"
        for (whole, params, names, given), bounds in traits.items():
            binder = "for<'any> " * any("'any" in bound for bound in bounds)
            need = f"fn need{params}() where {binder}{whole}: {' + '.join(sorted(bounds))} {{}}"
            yield f"{need} fn have{params}(){given} {{ need{names and '::' + names}() }}"


def main() -> None:
    rustdoc = json.load(sys.stdin)
    if rustdoc["format_version"] != FORMAT_VERSION:
        sys.exit(f"this reads rustdoc's format {FORMAT_VERSION}, not {rustdoc['format_version']}")
    library = Library(rustdoc)
    print(f"// The public API of release {rustdoc['crate_version']}, from scripts/pin_api.py. Never remake it.")
    print("#![allow(warnings)]\nstruct Mine;")
    for path, item in library.public:
        for use in library.uses(path, item):
            print(f"const _: () = {{ {use} }};")


if __name__ == "__main__":
    main()
