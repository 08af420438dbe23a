/** A tag such as `IMAGE: wolf.png` or `CLEAR`. Its name is in lower case. */
export interface Tag {
  name: string;
  value: string;
}

export function parseTag(tag: string): Tag {
  const [name = "", value = ""] = tag.split(/:(.*)/s);
  return { name: name.trim().toLowerCase(), value: value.trim() };
}

export const hasTag = (tags: Tag[], name: string) => tags.some((tag) => tag.name === name && !tag.value);

export const valuesOf = (tags: Tag[], name: string) => tags.filter((tag) => tag.name === name).map((tag) => tag.value);

/** The value of `# PORTRAIT: The Wolf = wolf.png`. */
export function parsePortrait(value: string): { who: string; file: string } {
  const [, who = "", file = ""] = /^(.*)=(.*)$/s.exec(value) ?? [];
  return { who: who.trim(), file: file.trim() };
}

/** Whether a story may send its reader there. */
export const isWebAddress = (address: string) => /^(https?:\/\/|mailto:)\S+$/i.test(address.trim());
