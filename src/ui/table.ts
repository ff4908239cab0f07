/** A list that holds each item once, so that others can name an item by its index. */
export interface Table<Item> {
  items: Item[];
  /** `make` runs only for a new key. */
  indexOf: (key: string, make: () => Item) => number;
}

export function newTable<Item>(): Table<Item> {
  const items: Item[] = [];
  const indexes = new Map<string, number>();
  const indexOf = (key: string, make: () => Item): number => {
    let index = indexes.get(key);
    if (index === undefined) indexes.set(key, (index = items.push(make()) - 1));
    return index;
  };
  return { items, indexOf };
}
