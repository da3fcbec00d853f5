// Runs in the browser: hides the cards that the search and the choice of game rule out.
export {};

const search = document.querySelector<HTMLInputElement>('#search')!;
const game = document.querySelector<HTMLSelectElement>('#game')!;
const count = document.querySelector('#count')!;
const cards = [...document.querySelectorAll('article')].map((element) => ({
  element,
  text: element.dataset.words!.toLowerCase(),
}));

function filter(): void {
  const words = search.value.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const { element, text } of cards) {
    const fits =
      words.every((word) => text.includes(word)) && [element.dataset.game, ''].includes(game.value);
    element.hidden = !fits;
    if (fits) shown++;
  }
  const all = `${cards.length} ${cards.length === 1 ? 'level' : 'levels'}`;
  count.textContent = shown === cards.length ? all : `${shown} of ${all}`;
}

search.addEventListener('input', filter);
game.addEventListener('change', filter);
addEventListener('pageshow', filter);
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.focus();
});
