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
 * Get one of a game's routes as JSON, or post `body` to it. The result has no `body` unless the reply holds the game.
 * @type {(url: string, body?: string, headers?: Record<string, string>) => Promise<{ status: number, body?: Reply }>}
 */
export async function fetchGame(url, body, headers) {
  const post = body ? { method: "POST", body: new URLSearchParams(body) } : {};
  const { status, text } = await fetchText(url, { ...post, headers: { Accept: "application/json", ...headers } });
  try {
    const reply = JSON.parse(text);
    return { status, body: reply.known && reply };
  } catch {
    return { status }; // An error page, or a hotel's login page.
  }
}
