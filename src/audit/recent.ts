/** Like `memoize`, but it forgets everything once it holds `most` answers, and never keeps one for a long text. */
export function remembering<Value>(most: number): (key: string, compute: () => Value) => Value {
  const known = new Map<string, { value: Value }>();
  return (key, compute) => {
    const entry = known.get(key);
    if (entry) return entry.value;
    const value = compute();
    if (known.size >= most) known.clear();
    if (key.length * most <= 20_000_000) known.set(key, { value });
    return value;
  };
}
