// The other end of workers.js.

import start, { serve } from "./glassbox.js";
import { sleep } from "./sleep.js";

/** The least time between reports of progress, in milliseconds. */
const REPORT_GAP = 40;

let instance;
let reported = 0;

globalThis.host = {
  send(json) {
    const { is, reason } = JSON.parse(json);
    if (is === "stopped") postMessage({ fault: reason });
  },
  receive() {},
  download: (name, contents) => postMessage({ file: [name, contents] }, [contents.buffer]),
  sleep,
  progress(done, total) {
    if (Date.now() - reported < REPORT_GAP) return;
    reported = Date.now();
    postMessage({ progress: [done, total] });
  },
};

onmessage = async ({ data: { module, handler, errand } }) => {
  if (module) return (instance = start({ module_or_path: module }));
  const { memory } = await instance;
  const outcome = await serve(handler, errand);
  postMessage({ outcome, bytes: memory.buffer.byteLength }, [outcome.buffer]);
};
onunhandledrejection = ({ reason }) => postMessage({ fault: `${reason}` });
