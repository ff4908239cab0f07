/** Park and Miller's generator, so that the same examples give the same weights. */
export function randomFrom(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
