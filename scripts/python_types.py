"""Prints the Python package's `types.py`, from the engine's schema, so that no type is written twice.

python3 scripts/python_types.py | ruff format --stdin-filename types.py >crates/python/python/lanista/types.py
"""

import json
import textwrap
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

REPLY: Schema = json.loads((Path(__file__).parent.parent / "docs/engine.schema.json").read_bytes())["$defs"]["reply"]

# What the package gives back. Whatever these hold follows from them.
ROOTS = ["Odds", "CareerOdds", "Sweep", "BalanceTable", "Audit", "Grade", "Policy", "DiceChances", "ErrorKind"]
ROOTS += [
    "TunedRoster",
    "TunedFoes",
    "TunedFight",
    "TunedRecovery",
    "DuelView",
    "NumbersView",
    "Told",
    "Hint",
    "Review",
]
# The schema has these only as replies, with more fields that are the engine's own.
REPLIES = {"balance": "BalanceTable", "sweep": "Sweep", "review": "Review"}
ENGINE_FIELDS = {"type", "report", "reviewable"}

PLAIN = {"string": "str", "integer": "int", "boolean": "bool", "null": "None"}

HEADER = '''"""The fields of every answer, view and event. scripts/python_types.py writes this from the engine's schema."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal'''


def definitions() -> dict[str, Schema]:
    named: dict[str, Schema] = dict(REPLY["$defs"])
    for reply in REPLY["oneOf"]:
        if name := REPLIES.get(reply["properties"]["type"]["const"]):
            fields = {key: field for key, field in reply["properties"].items() if key not in {"id", *ENGINE_FIELDS}}
            named[name] = {**reply, "properties": fields}
    return named


def alternatives(schema: Schema) -> list[Schema]:
    return [*schema.get("anyOf", []), *schema.get("oneOf", [])]


def docstring(schema: Schema) -> list[str]:
    text = " ".join(schema.get("description", "").split())
    return textwrap.wrap(f'"""{text} """'.replace('. """', '."""'), 116) if text else []


class Writer:
    def __init__(self) -> None:
        self.named = definitions()
        self.written: dict[str, str] = {}

    def resolved(self, schema: Schema) -> Schema:
        return self.named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def forms(self, schema: Schema) -> list[str]:
        """The members of the union that is its type."""
        if "$ref" in schema:
            return self.reference(schema["$ref"].rpartition("/")[2])
        if "const" in schema or "enum" in schema:
            return [f"Literal[{json.dumps(value)}]" for value in schema.get("enum", [schema.get("const")])]
        if alternatives(schema):
            return [form for each in alternatives(schema) for form in self.forms(each)]
        match schema["type"]:
            case list(kinds):
                return [form for kind in kinds for form in self.forms({**schema, "type": kind})]
            case "array" if "prefixItems" in schema:
                return [f"tuple[{', '.join(union(self.forms(item)) for item in schema['prefixItems'])}]"]
            case "array":
                return [f"list[{union(self.forms(schema['items']))}]"]
            case "object":
                return [f"dict[str, {union(self.forms(schema['additionalProperties']))}]"]
            case "number":
                # One that has no format is a value from the rules, and stays whole where it is whole.
                return ["float"] if "format" in schema else ["int", "float"]
            case kind:
                return [PLAIN[kind]]

    def reference(self, name: str) -> list[str]:
        """Records and sets of words get a name, and anything else is written in place."""
        schema, name = self.named[name], "".join(part[0].upper() + part[1:] for part in name.split("_"))
        if name in self.written:
            return [name]
        if "properties" in schema:
            self.written[name] = self.record(name, schema)
        elif all(form.startswith("Literal") for form in self.forms(schema)):
            self.written[name] = "\n".join([f"{name} = {union(self.forms(schema))}", *docstring(schema)])
        else:
            return self.forms(schema)
        return [name]

    def record(self, name: str, schema: Schema) -> str:
        """One that has several kinds, as an event does, has the fields of them all. Those of another kind are None."""
        kinds = [self.resolved(kind) for kind in alternatives(schema)]
        always = set(schema.get("required", []))
        always |= set.intersection(*(set(kind["required"]) for kind in kinds)) if kinds else set()
        fields: dict[str, list[Schema]] = {}
        for part in [schema, *kinds]:
            # Only the list of those that are required has the library's order, in which the chief figure is first.
            for key in dict.fromkeys([*part.get("required", []), *part["properties"]]):
                if key in part["properties"]:
                    fields.setdefault(key, []).append(part["properties"][key])
        lines = docstring(schema) + [""]
        for key, alike in fields.items():
            forms = [form for field in alike for form in self.forms(field)]
            declared = union(forms) if key in always else union([*forms, "None"]) + " = None"
            # `yield` is a word of Python's.
            if key != "yield":
                lines += [f"{key}: {declared}", *docstring(alike[0] if len(alike) == 1 or key != "type" else {})]
        return f"@dataclass(frozen=True, kw_only=True)\nclass {name}:\n" + textwrap.indent("\n".join(lines), "    ")


def union(forms: list[str]) -> str:
    """Each form once, with the words in one `Literal` and `None` last."""
    once = list(dict.fromkeys(forms))
    words = [form.removeprefix("Literal[").removesuffix("]") for form in once if form.startswith("Literal[")]
    others = sorted((form for form in once if not form.startswith("Literal[")), key=lambda form: form == "None")
    return " | ".join([f"Literal[{', '.join(words)}]"] * bool(words) + others)


def main() -> None:
    writer = Writer()
    for name in ROOTS:
        writer.reference(name)
    print(HEADER, *writer.written.values(), sep="\n\n")


if __name__ == "__main__":
    main()
