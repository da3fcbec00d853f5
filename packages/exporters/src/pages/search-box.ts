// Runs in the browser.

/** Tells whether a text, in lower case, has every word of a query. */
export function matcherOf(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/[\s:,]+/);
  return (text) => words.every((word) => text.includes(word));
}

export function focusOnSlash(search: HTMLInputElement): void {
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search) return;
    event.preventDefault();
    search.select();
    search.focus();
  });
}
