/** Holm's step-down adjustment for several comparisons. The result keeps the order of `pValues`. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, [index, p]] of [...pValues.entries()].sort(([, a], [, b]) => a - b).entries()) {
    floor = Math.max(floor, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
