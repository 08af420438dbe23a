import type { Setup } from "lanista";
import { fromBase64, toBase64 } from "lanista/internal";
import { MOST_BYTES } from "../shell/files.ts";
import { playerName } from "./record-file.ts";

const VERSION = "1";
/** The engine's whole numbers have 64 bits. */
const LARGEST_WHOLE = 2n ** 64n - 1n;

const FIGHT_SETTINGS = ["rules", "rule_file", "you", "you_name", "foe", "foe_name", "opponent"];

/** What a link may say of each game, besides `game`, `seed`, `hints` and `single`. */
const SETTINGS = {
  numbers: ["goal", "limit", "least", "last_wins", "machine_first", "two_players", "pdp8"],
  gladiators: FIGHT_SETTINGS,
  duel: FIGHT_SETTINGS,
} as const;

/** The version comes last, so that a link cut short is refused, not taken for another game. */
export function writeQuery(settings: Record<string, string>): string {
  return new URLSearchParams({ ...settings, v: VERSION }).toString().replaceAll("%2F", "/");
}

export function readQuery(query: string): URLSearchParams {
  const settings = new URLSearchParams(query);
  const version = settings.get("v");
  if (!version) throw new Error(`the link has been cut short: it should end in “v=${VERSION}”`);
  if (version !== VERSION) {
    throw new Error(`the link is of version “${version.slice(0, 20)}”, and this page reads only version ${VERSION}`);
  }
  settings.delete("v");
  return settings;
}

/** Deflated, in the URL-safe base 64. Deflate's checksum catches a mangled link. */
export async function pack(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed: string): Promise<string> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    const bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let part = await reader.read(); !part.done && size <= MOST_BYTES; part = await reader.read()) {
      size += part.value.length;
      chunks.push(part.value);
    }
  } catch {
    throw new Error("the link is damaged: part of it has been lost or changed");
  }
  if (size > MOST_BYTES) throw new Error(`the link holds more than ${MOST_BYTES >> 20} MB`);
  return new Blob(chunks).text();
}

export function absolute(address: string): string {
  return new URL(address, location.href).href;
}

export async function recordLink(record: string): Promise<string> {
  const data = await pack(JSON.stringify(JSON.parse(record)));
  return absolute(`#/review/record?${writeQuery({ data })}`);
}

/** A link from release 0.2.0 has its player beside the record. */
export async function readRecordLink(query: string): Promise<{ record: string; player: string | undefined }> {
  const settings = readQuery(query);
  return { record: await unpack(settings.get("data") ?? ""), player: playerName(settings.get("player")) };
}

/** Only the link's form is checked here. The engine judges its values. */
export async function readSetupLink(query: string): Promise<{ setup: Setup; seed: string | undefined }> {
  const settings = readQuery(query);
  const game = settings.get("game");
  if (game !== "numbers" && game !== "gladiators" && game !== "duel") {
    throw new Error("the link must name a game: numbers, gladiators or duel");
  }
  const known: readonly string[] = ["game", "seed", "hints", "single", ...SETTINGS[game]];
  for (const name of settings.keys()) {
    if (!known.includes(name)) throw new Error(`the link has “${name.slice(0, 40)}”, which is no setting of ${game}`);
  }

  const text = (name: string) => settings.get(name) ?? undefined;
  const whole = (name: string) => {
    if (!/^\d+$/.test(text(name) ?? "0")) throw new Error(`“${name}” must be a whole number, in digits alone`);
    if (BigInt(text(name) ?? 0) > LARGEST_WHOLE) throw new Error(`“${name}” is too large: use 18 digits at most`);
    return text(name);
  };
  const on = (name: string, otherwise = "off") => {
    const value = text(name) ?? otherwise;
    if (value !== "on" && value !== "off") throw new Error(`“${name}” must be on or off`);
    return value === "on";
  };

  const shared = { single: on("single"), no_hints: !on("hints", "on") };
  const seed = whole("seed");
  if (game === "numbers") {
    const sizes = { goal: whole("goal"), limit: whole("limit"), least: whole("least") };
    const variant = { last_wins: on("last_wins"), machine_first: on("machine_first"), two_players: on("two_players") };
    return { setup: { game, ...sizes, ...variant, pdp8: on("pdp8"), ...shared } as Setup, seed };
  }
  const file = text("rule_file");
  const rules = file === undefined ? text("rules") : await unpack(file);
  const you = { name: text("you_name"), fighter: text("you") };
  const foe = { name: text("foe_name"), fighter: text("foe"), driver: text("opponent") };
  return { setup: { game, rules, you, foe, ...shared } as Setup, seed };
}
