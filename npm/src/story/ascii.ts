// ASCII alone, so that neither a story's own markup nor a server's idea of the encoding can change it.

export const asText = (text: string) => text.replace(/[^ -~]|[<>&]/gu, (character) => `&#${character.codePointAt(0)};`);
export const asData = (value: unknown) =>
  JSON.stringify(value).replace(/[^ -~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
