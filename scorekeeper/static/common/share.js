// One tap hands a picture and its text to another app. A link with `data-share` leads to a page that has both.
// That page is shown where the browser has no share sheet, as on plain http, and whenever sharing fails.

/** @param {string} address */
async function contentAt(address) {
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const [source, text] = [
    page.getElementById("picture")?.getAttribute("src"),
    page.getElementById("result")?.textContent,
  ];
  const picture = source ? await fetch(source) : null;
  if (!picture?.ok || !text) throw new Error("There is no picture to share.");
  return { files: [new File([await picture.blob()], "1000.png", { type: "image/png" })], text };
}

const canShare = navigator.canShare?.({ files: [new File([], "1000.png", { type: "image/png" })] });

document.addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!canShare || !link?.matches("[data-share]")) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  try {
    await navigator.share(await contentAt(link.href));
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") follow(link);
  }
  link.ariaBusy = null;
});

/**
 * Follow it as any other link, so that the page can say if there is no connection.
 * @param {HTMLAnchorElement} link
 */
function follow(link) {
  link.removeAttribute("data-share");
  link.click();
  link.setAttribute("data-share", "");
}

for (const link of document.querySelectorAll("[data-share][hidden]")) link.toggleAttribute("hidden", !canShare);

export {};
