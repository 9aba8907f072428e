export async function download(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw new Error(`${String(url)} could not be fetched. Its host is down, or does not allow it (CORS).`, { cause });
  });
  if (!response.ok) throw new Error(`${String(url)} could not be fetched: HTTP status ${response.status}.`);
  return response;
}

/** Compiles while the bytes arrive. The type is stated here because many course sites serve .wasm as something else. */
export function compileStream(body: ReadableStream | null): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(new Response(body, { headers: { 'Content-Type': 'application/wasm' } }));
}
