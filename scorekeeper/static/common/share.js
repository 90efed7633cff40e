// One tap on Share hands the picture and the text in the fold #sharing to another app. A browser with no share sheet
// opens that fold instead. While the server's result is not at hand there is no fold, and the text is in `data-share`.
import { say } from "../i18n.js";

/** Milliseconds for which a tap waits for the picture. A browser opens its share sheet only while the tap is fresh. */
const PATIENCE = 500;

/** @param {BlobPart[]} parts */
const pictureOf = (parts) => [new File(parts, "1000.png", { type: "image/png" })];
const takesPictures = navigator.canShare?.({ files: pictureOf([]) });

/** @type {Map<string, Promise<File[] | undefined>>} */
const pictures = new Map();

/** The fold and the picture's address, if the page shows them. */
function sharing() {
  const fold = /** @type {HTMLDetailsElement | null} */ (document.querySelector(":is(.finished, .page) #sharing"));
  return { fold, picture: (takesPictures && fold?.querySelector("img")?.src) || "" };
}

/** Begin to fetch the picture that this page can share, so that it is there at the tap. */
export function preparePicture() {
  const { picture } = sharing();
  if (picture && !pictures.has(picture)) pictures.set(picture, fetchPicture(picture));
}

/** @param {string} address */
const fetchPicture = (address) =>
  fetch(address)
    .then(async (reply) => (reply.ok ? pictureOf([await reply.blob()]) : undefined))
    .catch(() => undefined);

document.addEventListener("click", async (event) => {
  const link = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("#share"));
  if (!link) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  const { fold, picture } = sharing();
  const text = fold?.querySelector("textarea")?.value ?? String(link.dataset.share);
  if (fold && !picture) return unfold(fold);
  link.ariaBusy = "true";
  const files = await Promise.race([pictures.get(picture), new Promise((done) => setTimeout(done, PATIENCE))]);
  try {
    await navigator.share({ text, files });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") fold ? unfold(fold) : copy(text, link);
  }
  link.ariaBusy = null;
});

/** @param {HTMLDetailsElement} fold */
function unfold(fold) {
  fold.open = true;
  fold.scrollIntoView();
}

/**
 * The clipboard API does not exist on plain http.
 * @type {(text: string, link: HTMLElement) => void}
 */
function copy(text, link) {
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
  link.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (!copied) return;
  link.textContent = say("Copied");
  setTimeout(() => link.replaceChildren(say("Share")), 3000);
}

preparePicture();
