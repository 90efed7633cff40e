// The announcer. It uses only a voice that is on the device, so that no name leaves it, and it works offline.

/** A voice for the page's language, if the device has one. Browsers may list theirs only after `voiceschanged`. */
export function localVoice() {
  const { lang } = document.documentElement;
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const own = voices.filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === lang);
  return own.find((voice) => voice.default) ?? own[0];
}

/** @param {() => void} changed */
export const onVoices = (changed) => window.speechSynthesis?.addEventListener("voiceschanged", changed);

/** @param {string} text */
export function speak(text) {
  const voice = localVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
