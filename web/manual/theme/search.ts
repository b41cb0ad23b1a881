// mdBook's search takes `gfx.circle` for one word, and wants every word of a question. This lets it find a function by
// its Rhai name or its last part too, and answer a question of which no section has every word.

interface Section {
  title: string;
}

interface Result {
  ref: string;
  doc: Section;
}

interface SearchIndex {
  documentStore: { docs: Record<string, Section> };
  search: (this: SearchIndex, query: string, options: object) => Result[];
}

declare const elasticlunr: { Index: { prototype: SearchIndex } };

export function improveSearch(): void {
  const { search } = elasticlunr.Index.prototype;
  elasticlunr.Index.prototype.search = function (typed, options): Result[] {
    const query = typed.trim().toLowerCase().replaceAll("::", ".");
    const isNamed = ({ title }: Section): boolean => title.replace(":", ".") === query || title.split(/[.:]/)[1] === query;
    const named = Object.entries(this.documentStore.docs).filter(([, doc]) => isNamed(doc)).map(([ref, doc]) => ({ ref, doc }));
    const withAll = search.call(this, query, options);
    const found = withAll.length > 0 ? withAll : search.call(this, query, { ...options, bool: "OR" });
    return [...named, ...found.filter(({ doc }) => !isNamed(doc))];
  };
}
