import type { Kept, Refusal, Store } from "lanista/internal";
import { button } from "../shell/dom.ts";
import { isShown, tell, withdraw } from "../shell/messages.ts";

/** The rest can be downloaded from their own lists. */
const MOST_NAMED = 3;

const TROUBLE = {
  full: { cause: "This browser’s storage is full", remedy: "Delete some saved games or projects to make room." },
  blocked: { cause: "This browser blocks storage", remedy: "Download what you want to keep." },
};

/** Work that only this tab has, as in "your latest `work` `title`" and "download the `file`". */
interface Loss {
  work: string;
  title: string;
  file: string;
  download(): void;
}

interface Risk extends Loss {
  key: string;
  refusal: Refusal;
}

const sources: (() => Risk[])[] = [];
let warned: string[] = [];

function warnOf(risks: Risk[]): void {
  const { cause, remedy } = TROUBLE[risks[0]?.refusal ?? "full"];
  const named = risks.slice(0, MOST_NAMED);
  const others = risks.length > named.length ? [`${risks.length - named.length} more`] : [];
  const losses = new Intl.ListFormat("en-GB").format([
    ...named.map(({ work, title }) => `${work} ${title}`),
    ...others,
  ]);
  const buttons = named.map(({ file, title, download }) =>
    button(risks.length === 1 ? `Download the ${file}` : `Download the ${file} of ${title}`, download),
  );
  tell("storage", `${cause}, so your latest ${losses} may be lost when you close the tab. ${remedy}`, buttons);
}

function changed(): void {
  const risks = sources.flatMap((source) => source());
  const keys = risks.map(({ key }) => key);
  const grew = keys.some((key) => !warned.includes(key));
  // A dismissed warning stays away until something else is at risk.
  if (keys.length === 0) withdraw("storage");
  else if (grew || (keys.length < warned.length && isShown("storage"))) warnOf(risks);
  warned = keys;
}

/** Has the page's one warning name whatever the browser refuses of this store, in every view. */
export function warnAbout<T>(store: Store<T>, describe: (entry: Kept<T>) => Loss): void {
  const source = sources.length;
  sources.push(() =>
    store
      .atRisk()
      .map((entry) => ({ ...describe(entry), key: `${source} ${entry.id}`, refusal: entry.refusal ?? "full" })),
  );
  store.watch({ changed });
}
