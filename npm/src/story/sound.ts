import { button } from "../dom.js";

/** A story's sounds: one that plays once, and one that loops. The reader can turn them off. */
export class Sound {
  readonly button = button({}, () => this.#toggle(), "Mute");
  readonly #once = new Audio();
  readonly #loop = Object.assign(new Audio(), { loop: true });
  /** Those that the browser would not play until the reader has touched the page. */
  readonly #held = new Set<HTMLAudioElement>();
  #looping: string | undefined;

  play(url: string | undefined): void {
    this.#start(this.#once, url);
  }

  /** It goes on if it is the one that is playing. */
  loop(url: string | undefined): void {
    if (url !== this.#looping) this.#start(this.#loop, url);
    this.#looping = url;
  }

  stop(): void {
    this.play(undefined);
    this.loop(undefined);
  }

  /** To be called when the reader has pressed anything. */
  wake(): void {
    for (const audio of [...this.#held]) this.#try(audio);
  }

  #start(audio: HTMLAudioElement, url: string | undefined): void {
    audio.pause();
    this.#held.delete(audio);
    if (!url) return;
    audio.src = url;
    this.#try(audio);
  }

  #try(audio: HTMLAudioElement): void {
    this.#held.delete(audio);
    // A sound that was replaced, or that this browser cannot decode, is no reason to stop the story.
    audio.play().catch((error: Error) => error.name === "NotAllowedError" && this.#held.add(audio));
  }

  #toggle(): void {
    const muted = !this.#loop.muted;
    this.#once.muted = this.#loop.muted = muted;
    this.button.textContent = muted ? "Unmute" : "Mute";
  }
}
