/** Starts afresh when full. Keys come from callers' data, so nothing may keep them all. */
export class BoundedCache<Value> {
  private readonly entries: Map<string, Value> = new Map();

  constructor(private readonly capacity: number) {}

  get(key: string, create: () => Value): Value {
    const known = this.entries.get(key);
    if (known !== undefined || this.entries.has(key)) return known as Value;
    const value = create();
    if (this.entries.size >= this.capacity) this.entries.clear();
    this.entries.set(key, value);
    return value;
  }
}
