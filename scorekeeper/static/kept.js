// A value that outlives the page. Where the browser refuses storage, it lasts as long as the page does.
export function kept(name) {
  let copy = null;
  let stored = true;
  return {
    get() {
      try {
        return stored ? JSON.parse(localStorage.getItem(name)) : copy;
      } catch {
        return copy;
      }
    },
    set(value) {
      copy = value;
      try {
        if (value === null) localStorage.removeItem(name);
        else localStorage.setItem(name, JSON.stringify(value));
      } catch {
        stored = false;
      }
    },
  };
}
