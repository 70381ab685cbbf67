// A Web Serial port as sending/web_serial.py uses it.

const BAUD = 115200;
export const BUFFER_BYTES = 1 << 16; // The default of 255 would overflow while Python computes.

/** Rejects if `promise` takes longer than `ms`. */
export function within(ms, promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error("The port has stalled.")), ms);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

export class Line {
  /** Whether the cable has been pulled. Plugged in again, the board is another port. */
  isLost = false;

  #port;
  #reader;
  #listening = null;
  #isOpen = false;
  #chunks = [];
  #wake = () => {};

  constructor(port) {
    this.#port = port;
    port.addEventListener("disconnect", () => this.#lose());
  }

  /** Opening turns DTR and RTS on together, which leaves a board running, as with pyserial. */
  open = async () => {
    await this.#port.open({ baudRate: BAUD, bufferSize: BUFFER_BYTES });
    [this.#isOpen, this.#chunks] = [true, []];
    this.#listening = this.#listen();
  };

  get hasBytes() {
    return this.#chunks.length > 0;
  }

  take = () => Uint8Array.from(this.#chunks.splice(0).flatMap((chunk) => [...chunk]));

  /** Resolves when there are bytes to take, or after `ms`. */
  arrival = async (ms) => {
    if (!this.hasBytes && !this.isLost) {
      let timer;
      await new Promise((resolve) => (timer = setTimeout((this.#wake = resolve), ms)));
      clearTimeout(timer);
    }
    if (!this.hasBytes && this.isLost) throw new Error("The cable is out.");
  };

  /** It does not wait. If the bytes never arrive, no answer does either. */
  write = (bytes) => {
    const writer = this.#port.writable?.getWriter();
    writer?.write(bytes).catch(console.warn);
    writer?.releaseLock();
  };

  signal = (name, isOn) => this.#port.setSignals({ [name]: isOn });

  close = async () => {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    await this.#reader.cancel().catch(() => {});
    await this.#listening;
    await within(3000, this.#port.close());
  };

  /** After noise on the line, as when a board restarts, the port has a new `readable`. */
  async #listen() {
    while (this.#isOpen && this.#port.readable) {
      this.#reader = this.#port.readable.getReader();
      try {
        for (let next; !(next = await this.#reader.read()).done;) {
          this.#chunks.push(next.value);
          this.#wake();
        }
        break;
      } catch (error) {
        console.warn(error);
      } finally {
        this.#reader.releaseLock();
      }
    }
    if (this.#isOpen) this.#lose();
  }

  #lose() {
    this.isLost = true;
    this.#wake();
  }
}
