import {wrongType} from "./arguments.js";
import {codes, fault} from "./errors.js";

/** Gets a file. Give your own to add headers, to cancel, or to read from an archive. */
export type Fetch = (url: URL) => Promise<Response>;

// Reached through `process` and not imported, so that bundlers for the browser see nothing of it.
interface NodeProcess {
  getBuiltinModule(name: "url"): {pathToFileURL(path: string): URL};
  getBuiltinModule(name: "fs/promises"): {readFile(file: URL): Promise<Uint8Array<ArrayBuffer>>};
}
const node = (globalThis as {process?: NodeProcess}).process;

/** Relative to the page or worker; in Node, to the working folder. */
export function absoluteUrl(url: string | URL): URL {
  if (typeof url !== "string" && !(url instanceof URL)) throw wrongType("url", "a string or a URL", url);
  return new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href ??
                        node?.getBuiltinModule("url").pathToFileURL("./"));
}

/** The name of a file in errors. It leaves out the query, which may hold a token. */
export function nameOf(url: URL): string {
  return url.href.replace(/[?#].*/, "").slice(0, 1000);
}

async function fetchCurrent(url: URL): Promise<Response> {
  if (url.protocol === "file:" && node)
    return new Response(await node.getBuiltinModule("fs/promises").readFile(url));
  // Revalidates, since a cached page of an earlier build would not fit a new manifest.
  return fetch(url, {cache: "no-cache"});
}

export async function download(url: URL, get: Fetch = fetchCurrent): Promise<Uint8Array<ArrayBuffer>> {
  let response: Response;
  try {
    response = await get(url);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    if ((cause as {code?: unknown} | undefined)?.code === "ENOENT")
      throw fault(codes.fileMissing, nameOf(url), "no such file; check the path", cause);
    throw fault(codes.readRefused, nameOf(url), `cannot read it: ${String(cause)}`, cause);
  }
  throw fault(response.status === 404 ? codes.fileMissing : codes.readRefused, nameOf(url),
              `the server answered ${response.status}; check the address`);
}
