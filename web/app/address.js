// The tab's history. An entry's state holds the autosave of what was done there, so a reload, Back
// and Forward all come to the person's own work, while the address stays one that anybody can open.

export function place() {
  return { fragment: location.hash.slice(1), work: history.state?.work ?? null };
}

export function record({ fragment, work }, isNew) {
  const url = location.pathname + location.search + (fragment && `#${fragment}`);
  history[isNew ? "pushState" : "replaceState"]({ work }, "", url);
}
