/** A request that the server refused. Its message is a sentence for people. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Options {
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

async function request<T>(method: string, path: string, body: unknown, options: Options = {}): Promise<T> {
  const json = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`/api${path}`, {
    method,
    signal: options.signal,
    headers: { ...(json && { "Content-Type": "application/json" }), ...options.headers },
    body: json ? JSON.stringify(body) : body,
  }).catch((error: unknown) => {
    throw options.signal?.aborted ? error : new ApiError(0, "The server cannot be reached. Is it still running?");
  });
  if (!response.ok) {
    const problem: { detail?: string } = await response.json().catch(() => ({}));
    throw new ApiError(response.status, problem.detail ?? `The server answered ${response.status}.`);
  }
  return response.status === 204 ? (undefined as T) : response.json();
}

// Paths are given without the leading /api.
export const get = <T>(path: string, options?: Options) => request<T>("GET", path, undefined, options);
export const post = <T>(path: string, body?: unknown, options?: Options) => request<T>("POST", path, body, options);
export const put = <T>(path: string, body: unknown) => request<T>("PUT", path, body);
export const del = <T = void>(path: string) => request<T>("DELETE", path, undefined);

/** Builds an address, escaping what is put into it: path`/flows/${name}/cases`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Returns a file in the form that the import routes take. */
export async function upload(file: File): Promise<{ filename: string; content_base64: string }> {
  const address = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  return { filename: file.name, content_base64: address.split("base64,")[1] ?? "" };
}
