// Turns the protocol's schema into TypeScript, so that no type is written twice.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const generated = new URL("../src/generated/", import.meta.url);
// A test of the program holds this file to the engine.
const schema = new URL("../../docs/engine.schema.json", import.meta.url);
const { request, reply } = JSON.parse(readFileSync(schema, "utf8")).$defs;
const REFERENCE = /"#\/\$defs\/(\w+)"/g;

/** Whether a type, or any type inside it, reads more forms than it writes. */
function readsMore(name) {
  const read = JSON.stringify(request.$defs[name]);
  if (!(name in reply.$defs)) return false;
  return read !== JSON.stringify(reply.$defs[name]) || [...read.matchAll(REFERENCE)].some((to) => readsMore(to[1]));
}

/** The compiler would merge what stands beside a reference into its target, or make a numbered copy of that. */
function isolateReference(type) {
  if (!type?.$ref) return type;
  const { $ref, description, ...rest } = type;
  return { description, allOf: rest.properties ? [{ $ref }, rest] : [{ $ref }] };
}

/** A reply leaves an optional field out: it never writes null there. */
function dropOptionalNulls(type) {
  for (const [name, field] of Object.entries(type?.properties ?? {})) {
    if (type.required?.includes(name)) continue;
    if (Array.isArray(field.type)) field.type = field.type.filter((kind) => kind !== "null");
    if (field.anyOf) field.anyOf = field.anyOf.filter((form) => form.type !== "null");
  }
  return type;
}

/** The compiler knows a tuple only by its older spelling, and would leave each of its members unknown. */
function respellTuple(type) {
  if (!type?.prefixItems) return type;
  const { prefixItems, ...rest } = type;
  return { ...rest, items: prefixItems };
}

/** One half of the schema as named definitions. */
function definitions(root, { $defs, oneOf }, rename, tidy) {
  // A call returns its own reply, so nothing needs an id.
  for (const message of oneOf) delete message.properties.id;
  const renamed = Object.entries($defs).map(([name, type]) => [rename(name), type]);
  const text = JSON.stringify({ ...Object.fromEntries(renamed), [root]: { oneOf } });
  const linked = text.replace(REFERENCE, (_, name) => `"#/$defs/${rename(name)}"`);
  return JSON.parse(linked, (_, type) => tidy(respellTuple(type)));
}

const inputName = (name) => (readsMore(name) ? `${name}Input` : name);
const $defs = {
  ...definitions("EngineRequest", request, inputName, isolateReference),
  ...definitions("EngineReply", reply, String, (type) => isolateReference(dropOptionalNulls(type))),
};
const root = { anyOf: [{ $ref: "#/$defs/EngineRequest" }, { $ref: "#/$defs/EngineReply" }], $defs };
const options = { additionalProperties: false, bannerComment: "// Generated from the protocol's schema." };
writeFileSync(new URL("protocol.ts", generated), await compile(root, "EngineMessage", options));
