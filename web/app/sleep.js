// Timers are held to 4 ms or more, and to a second in a hidden tab. A message is not.

const channel = new MessageChannel();
const waiting = [];
channel.port1.onmessage = () => waiting.shift()();

export function sleep(milliseconds) {
  return new Promise((resolve) => {
    if (milliseconds > 0) return setTimeout(resolve, milliseconds);
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });
}
