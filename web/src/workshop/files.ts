import { h } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { MOST_BYTES } from "../shell/files.ts";
import { tell, withdraw } from "../shell/messages.ts";

/** A button that opens the browser's chooser of files. */
export function fileButton(text: string, accept: string, take: (files: File[]) => void, multiple = false): HTMLElement {
  const input = h("input", { type: "file", class: "unseen", accept, multiple });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    // So that the same file can be chosen again once it has been mended.
    input.value = "";
  });
  return h("label", { class: "button chooser" }, text, input);
}

/** Takes files that are dropped anywhere on `element`, before an editor in it can. */
export function onDrop(element: HTMLElement, take: (files: File[]) => void): void {
  const dropped = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take([...event.dataTransfer.files]);
  };
  element.addEventListener("drop", dropped, { capture: true });
}

/** Hands on a file's bytes. If that fails, the author is told why. */
export async function withFile(
  file: File | undefined,
  take: (bytes: Uint8Array, name: string) => unknown,
  most = MOST_BYTES,
): Promise<void> {
  if (!file) return;
  const topic = `file ${file.name}`;
  withdraw(topic);
  try {
    if (file.size > most) throw new Error(`it is larger than ${most >> 20} MB`);
    await take(new Uint8Array(await file.arrayBuffer()), file.name);
  } catch (error) {
    tell(topic, `${file.name} was not used. ${explain(error)}`);
  }
}
