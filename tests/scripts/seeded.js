/** A function that picks one of some choices, the same way for the same seed. */
export function seeded(seed) {
  let value = seed * 7919 + 1;
  return (choices) => {
    value = (value * 48271) % 2147483647;
    return choices[value % choices.length];
  };
}
