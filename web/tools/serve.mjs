// Serves a folder on loopback as the plainest static host would: `node serve.mjs FOLDER PORT`.

import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".webp": "image/webp" };

export async function serve(folder, port) {
  const server = http.createServer(async (request, response) => {
    try {
      // Reading it as a URL has taken out every `..`.
      const name = new URL(request.url, "http://loopback").pathname.replace(/\/$/, "/index.html");
      const contents = await fs.readFile(path.join(folder, name));
      response.writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" });
      response.end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(port, "127.0.0.1", listening));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const server = await serve(process.argv[2], Number(process.argv[3]));
  console.log(`Glassbox is at http://127.0.0.1:${server.address().port}/`);
}
