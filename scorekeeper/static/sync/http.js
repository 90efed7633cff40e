// Requests to the server. None of them throws.

/**
 * Fetch with a time limit. The status is 0 if no whole reply came.
 * @type {(url: string, options?: RequestInit, seconds?: number) => Promise<{ status: number, text: string }>}
 */
export async function fetchText(url, options = {}, seconds = 8) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { ...options, signal: timeout.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Get JSON, or post `fields` for it. The result has no `body` unless the reply is JSON.
 * @type {(url: string, fields?: Record<string, DraftValue | null>) => Promise<{ status: number, body?: any }>}
 */
export async function fetchJson(url, fields) {
  const given = Object.entries(fields ?? {}).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  const { status, text } = await fetchText(url, fields && { method: "POST", body: new URLSearchParams(given) });
  try {
    return { status, body: JSON.parse(text) };
  } catch {
    return { status }; // An error page, or a hotel's login page.
  }
}
