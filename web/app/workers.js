// Runs errands, each in a worker that has the page's own module. Cancelling ends the worker.

/** How often an errand is asked whether it is still wanted, in milliseconds. */
const GLANCE = 50;
/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const MOST_IDLE_BYTES = 96 << 20;

export class Workers {
  #module;
  #save;
  #idle;

  constructor(module, save) {
    [this.#module, this.#save] = [module, save];
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ module: this.#module });
    return worker;
  }

  /** `follow` is told the progress, and answers whether to go on. */
  ask(handler, errand, follow) {
    const worker = this.#idle ?? this.#start();
    this.#idle = undefined;
    return new Promise((resolve, reject) => {
      let progress = [0, 0];
      const glance = setInterval(() => follow(...progress) || giveUp("it was cancelled"), GLANCE);
      const giveUp = (reason) => {
        clearInterval(glance);
        worker.terminate();
        reject(reason);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        giveUp(event.message ?? "its worker could not be downloaded");
      };
      worker.onmessage = ({ data }) => {
        progress = data.progress ?? progress;
        if (data.file) this.#save(...data.file);
        if (data.fault) giveUp(data.fault);
        if (!data.outcome) return;
        clearInterval(glance);
        if (this.#idle || data.bytes > MOST_IDLE_BYTES) worker.terminate();
        else this.#idle = worker;
        resolve(data.outcome);
      };
      worker.postMessage({ handler, errand }, [errand.buffer]);
    });
  }
}
