/** Phrases, found word by word. */
export interface Phrases<Value> {
  value?: Value;
  next?: Map<string, Phrases<Value>>;
}

/** The first meaning given to a phrase stands. */
export function addPhrase<Value>(phrases: Phrases<Value>, words: readonly string[], value: Value): void {
  let node = phrases;
  for (const word of words) {
    node.next ??= new Map();
    const child = node.next.get(word) ?? {};
    node.next.set(word, child);
    node = child;
  }
  node.value ??= value;
}

/** The longest phrase that starts at `from`. */
export function longestPhrase<Value>(
  phrases: Phrases<Value>,
  words: readonly string[],
  from: number,
): { value: Value; length: number } | undefined {
  let found: { value: Value; length: number } | undefined;
  let node: Phrases<Value> | undefined = phrases;
  for (let at = from; node && at < words.length; at++) {
    node = node.next?.get(words[at] ?? '');
    if (node?.value !== undefined) found = { value: node.value, length: at - from + 1 };
  }
  return found;
}
