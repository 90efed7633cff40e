// The service worker serves what sync/app-cache.js has cached.
// When the server is out of reach, it redirects to the offline page.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Milliseconds after which a slow page is checked on, and after which a silent server counts as gone. */
const [DOUBT, PATIENCE] = [500, 2000];
/** What a proxy answers for a server that is down, and the server for a database that is. */
const DOWN = [502, 503, 504];

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  const renewing = request.cache === "reload" && request.mode !== "navigate";
  if (/^\/(offline$|offline\/|static\/)/.test(pathname)) {
    if (!renewing) event.respondWith(stored(request).then((copy) => copy ?? fetch(request)));
  } else if (request.mode === "navigate" && !isUpload(request)) event.respondWith(navigate(request, pathname + search));
});

/**
 * Some versions of iOS send a file empty if a worker forwards it.
 * @param {Request} request
 */
const isUpload = (request) => request.headers.get("Content-Type")?.startsWith("multipart/");

/** @param {RequestInfo} request */
const stored = (request) => caches.match(request, { ignoreVary: true });

/** @param {number} milliseconds */
const after = (milliseconds) => new Promise((done) => setTimeout(() => done(null), milliseconds));

/** @type {(request: Request, path: string) => Promise<Response>} */
async function navigate(request, path) {
  // Back asks only the cache for the answer to a post. It is not there, and the post is not sent again.
  if (request.method !== "GET" && request.cache.match(/^(only-if-cached|force-cache)$/))
    return Response.redirect(path.match(/^\/games\/[0-9a-f]{12}/)?.[0] ?? "/", 303);
  const asked = fetch(request);
  if (!(await stored("/offline"))) return asked;
  // A post is never given up on, and the server's own page for a failed one keeps what was typed.
  if (request.method !== "GET") return asked.catch(() => Response.redirect("/offline#sent", 303));
  const reply = await whileAlive(asked.catch(() => null));
  const up = reply && (!DOWN.includes(reply.status) || reply.headers.has("Scorekeeper-Damaged"));
  return up ? reply : Response.redirect(`/offline#${path}`, 303);
}

/**
 * An export may take longer than the patience, so a slow reply is waited for if the server answers anything else.
 * @param {Promise<Response | null>} asked
 * @returns {Promise<Response | null>}
 */
async function whileAlive(asked) {
  const deadline = after(PATIENCE);
  if (await Promise.race([asked.then(() => true), after(DOUBT)])) return asked;
  const alive = fetch("/healthz").then(
    (reply) => reply.ok,
    () => false,
  );
  return (await Promise.race([asked.then(() => true), alive, deadline])) ? asked : null;
}
