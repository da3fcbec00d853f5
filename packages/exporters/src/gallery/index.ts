import { compareText, counted, gameTitle, gameWords } from '@levelport/core';
import { galleryScript, galleryStyle } from '../pages/assets.generated.js';
import { escapeHtml, hrefOf, page } from '../pages/markup.js';

const MOST_FAULTS_SHOWN = 12;

export interface GalleryCard {
  id: string;
  title: string;
  game: string;
  source: string;
  /** The files of each format, from the gallery's folder. */
  exports: Record<string, string[]>;
  faults: { severity: 'warning' | 'error'; text: string }[];
}

/** The file of an export that a person would open first. */
function mainFile(files: readonly string[]): string {
  const wanted = [/\.world$/, /\.(tmx|tmj|glb|html)$/, /level\.json$/];
  return wanted.map((kind) => files.find((file) => kind.test(file))).find(Boolean) ?? files[0]!;
}

function faultsMarkup({ faults }: GalleryCard): string {
  const distinct = [...new Map(faults.map((fault) => [fault.text, fault])).values()];
  if (distinct.length === 0) return '';
  const errors = distinct.filter(({ severity }) => severity === 'error');
  const warnings = distinct.filter(({ severity }) => severity === 'warning');
  const summary = [
    errors[0] && counted(errors.length, 'error'),
    warnings[0] && counted(warnings.length, 'warning'),
  ];
  const items = [...errors, ...warnings]
    .slice(0, MOST_FAULTS_SHOWN)
    .map(({ text }) => `<li>${escapeHtml(text)}</li>`);
  if (distinct.length > items.length)
    items.push(`<li>and ${distinct.length - items.length} more</li>`);
  return `<details><summary class="${errors[0] ? 'error' : 'warning'}">${summary.filter(Boolean).join(', ')}</summary><ul>${items.join('')}</ul></details>`;
}

function cardMarkup(card: GalleryCard): string {
  const { id, title, game, source, exports } = card;
  const { html, thumbnail, ...formats } = exports;
  const picture =
    thumbnail?.[0] ?? html?.find((file) => /\/thumbnail\.\w+$/.test(file)) ?? exports.png?.[0];
  const about = escapeHtml(
    `${gameTitle(game)} · ${source.split('/').at(-1) === id ? source : `${source}/${id}`}`,
  );
  const target = html ? mainFile(html) : picture;
  const face = `${
    picture
      ? `<img class="picture" loading="lazy" alt="" src="${hrefOf(picture)}">`
      : '<span class="picture">No picture</span>'
  }<h2>${escapeHtml(title || id)}</h2>`;
  const links = Object.entries(formats).map(
    ([format, files]) => `<a href="${hrefOf(mainFile(files))}">${escapeHtml(format)}</a>`,
  );
  return [
    `<article data-game="${escapeHtml(game)}" data-words="${escapeHtml(`${title} ${id} ${source} ${gameWords(game)}`)}">`,
    target ? `<a class="open" href="${hrefOf(target)}">${face}</a>` : face,
    `<p class="muted" title="${about}">${about}</p>`,
    links.length > 0 ? `<p class="files">${links.join('')}</p>` : '',
    faultsMarkup(card),
    '</article>',
  ].join('');
}

/** One page of all levels. It is plain HTML, so that it reads without its script too. */
export function galleryPage(cards: readonly GalleryCard[]): string {
  const games = [...new Set(cards.map(({ game }) => game))]
    .sort((a, b) => compareText(gameTitle(a), gameTitle(b)))
    .map((game) => `<option value="${escapeHtml(game)}">${escapeHtml(gameTitle(game))}</option>`);
  return page(
    'Levels',
    galleryStyle,
    `<header>
<h1>Levels</h1>
<span id="count" class="muted" role="status">${counted(cards.length, 'level')}</span>
<input id="search" type="search" placeholder="Search levels" aria-label="Search levels" autocomplete="off">
<select id="game" aria-label="Game" autocomplete="off"><option value="">All games</option>${games.join('')}</select>
</header>
<div id="nothing" hidden><p></p><button>Show all levels</button></div>
<main>
${cards.map(cardMarkup).join('\n')}
</main>
<script>${galleryScript}</script>`,
  );
}
