/** The wasm module, which the build has gzipped and written in base64. */
export function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  // `Uint8Array.from` would call a function for each byte, which takes several times as long.
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  // WebKit reads no blob in a sandbox.
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}
