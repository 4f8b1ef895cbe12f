// Keeps the frame and the chosen object in the address, as `#frame=120&object=7`.

class Address {
  /** Browsers refuse a page that rewrites its address in every frame. */
  static PAUSE_MS = 350;

  /** @type {number | undefined} */
  #resting;
  #wanted = "";

  /** A bare number is a frame too. */
  read() {
    const text = location.hash.slice(1);
    const fields = new URLSearchParams(text);
    const object = fields.get("object") ?? "";
    return { frame: Number(fields.get("frame") ?? text), selected: /^\d+$/.test(object) ? Number(object) : null };
  }

  /** @param {number} frame @param {number | null} selected */
  write(frame, selected) {
    this.#wanted = `#frame=${frame}${selected === null ? "" : `&object=${selected}`}`;
    if (this.#resting === undefined) this.#flush();
  }

  #flush() {
    this.#resting = undefined;
    if (location.hash === this.#wanted) return;
    history.replaceState(null, "", this.#wanted);
    this.#resting = setTimeout(() => this.#flush(), Address.PAUSE_MS);
  }
}
