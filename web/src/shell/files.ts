import { h } from "./dom.ts";
import { explain } from "./explain.ts";
import { problemLine } from "./messages.ts";

export { download } from "lanista/internal";

/** The largest file that is read at all. The engine has a lower limit for some kinds. */
export const MOST_BYTES = 16 << 20;

export interface Drop {
  element: HTMLElement;
  /** Shows which file is in use, or with no name that none is. */
  show(name?: string): void;
}

/**
 * A place to drop or choose a file. If `take` throws, the reason is shown and the earlier file stays in use.
 * If it gives `false`, the earlier file stays until `show` names another. With `several`, it is called for each of `count` files.
 */
export function fileDrop(
  label: string,
  help: string,
  take: (bytes: Uint8Array, name: string, count: number) => unknown,
  { several = false } = {},
): Drop {
  const [problem, status] = [problemLine(), h("small", {}, help)];
  const input = h("input", { type: "file", class: "unseen", multiple: several });
  const zone = h("label", { class: "drop" }, h("strong", {}, label), status, input);
  const show = (name?: string) => {
    problem.textContent = "";
    status.textContent = name ?? help;
    zone.classList.toggle("filled", name !== undefined);
  };
  const read = async (given: FileList | null | undefined) => {
    const files = [...(given ?? [])].slice(0, several ? undefined : 1);
    const faults = [];
    for (const file of files) {
      try {
        if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES >> 20} MB`);
        problem.textContent = "";
        if ((await take(new Uint8Array(await file.arrayBuffer()), file.name, files.length)) !== false) show(file.name);
      } catch (error) {
        faults.push(`${file.name} was not used. ${explain(error)}`);
      }
    }
    if (faults.length > 0) problem.textContent = faults.join(" ");
  };
  input.addEventListener("change", () => {
    void read(input.files);
    // So that the same file can be chosen again once it has been mended.
    input.value = "";
  });
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    void read(event.dataTransfer?.files);
  });
  return { element: h("div", { class: "stack" }, zone, problem), show };
}

/** Without this a browser would open a dropped file in place of the page. */
export function acceptDrops(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  }
}
