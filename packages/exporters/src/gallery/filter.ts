// Runs in the browser: hides the cards that the search and the choice of game rule out.
import { AddressState, hashOfFields } from '../pages/address.js';
import { focusOnSlash, matcherOf } from '../pages/search-box.js';

interface Filter {
  q: string;
  game: string;
}

const search = document.querySelector<HTMLInputElement>('#search')!;
const games = document.querySelector<HTMLSelectElement>('#game')!;
const count = document.querySelector('#count')!;
const nothing = document.querySelector<HTMLElement>('#nothing')!;
const cards = [...document.querySelectorAll('article')].map((element) => ({
  element,
  text: element.dataset.words!.toLowerCase(),
  page: element.querySelector<HTMLAnchorElement>('.open[href$=".html"]'),
}));

const fieldsOf = (filter: Filter) =>
  new URLSearchParams(Object.entries(filter).filter(([, value]) => value));

const filter = new AddressState<Filter>(
  {
    read: (fields) => ({
      q: fields.get('q') ?? '',
      game: [...games.options].find(({ value }) => value === fields.get('game'))?.value ?? '',
    }),
    write: fieldsOf,
  },
  draw,
);

function draw(): void {
  const { q, game } = filter.now;
  if (search.value !== q) search.value = q;
  games.value = game;
  const fits = matcherOf(q);
  // A level's page keeps this for its way back.
  const gallery = `${fieldsOf(filter.now)}`;
  const hash = gallery && hashOfFields(new URLSearchParams({ gallery }));
  let shown = 0;
  for (const { element, text, page } of cards) {
    element.hidden = !fits(text) || (game !== '' && game !== element.dataset.game);
    if (element.hidden) continue;
    shown++;
    page?.setAttribute('href', page.getAttribute('href')!.split('#')[0] + hash);
  }
  const all = `${cards.length} ${cards.length === 1 ? 'level' : 'levels'}`;
  count.textContent = shown === cards.length ? all : `${shown} of ${all}`;
  nothing.hidden = shown > 0 || cards.length === 0;
  const ofGame = game && ` of ${games.selectedOptions[0]!.text}`;
  nothing.querySelector('p')!.textContent = `No level${ofGame} matches “${q.trim()}”.`;
}

function ownUp(picture: HTMLImageElement): void {
  const words = { className: 'picture', textContent: 'The picture is missing' };
  picture.replaceWith(Object.assign(document.createElement('span'), words));
}

search.oninput = () => filter.replace({ q: search.value });
games.onchange = () => filter.replace({ game: games.value });
nothing.querySelector('button')!.onclick = () => {
  filter.push({ q: '', game: '' });
  search.focus();
};
for (const picture of [...document.images]) {
  if (picture.complete && picture.currentSrc && picture.naturalWidth === 0) ownUp(picture);
  else picture.onerror = () => ownUp(picture);
}
focusOnSlash(search);
draw();
