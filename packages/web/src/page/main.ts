import type { GivenFile } from '../messages.js';
import samples from '../samples.json' with { type: 'json' };
import { perform, setUpActivity, tell } from './activity.js';
import { setUpConvert } from './convert.js';
import { byId, counted, element } from './dom.js';
import { setUpFormats } from './formats.js';
import { setUpGameFiles } from './game-files.js';
import { acceptDrops, chooser, setUpDrops } from './intake.js';
import { nextPatchZone, setUpPatch } from './patch.js';
import { Shelf } from './shelf.js';
import { openViewer, setUpViewer } from './viewer.js';
import { warmUp } from './workers.js';

const shelf = new Shelf();
const take = (files: GivenFile[]) => void shelf.add(files);
const all = byId<HTMLInputElement>('all');

function trySample(name: string): Promise<void> {
  return perform({ title: 'Fetching the sample', hint: '' }, async ({ signal }) => {
    const response = await fetch(`samples/${name}`, { signal }).catch(() => undefined);
    if (!response?.ok) throw new Error('The sample could not be fetched. Check the connection.');
    take([{ name, bytes: await response.blob() }]);
  });
}

function drawLevels(): void {
  const { cards } = shelf;
  const list = byId('cards');
  // A card that is moved loses the focus, so those that are in place stay.
  for (const [index, card] of cards.entries()) {
    if (card.element.isConnected) continue;
    card.opener.onclick = () => openViewer(shelf, card);
    list.insertBefore(card.element, list.children[index] ?? null);
  }
  const { length } = cards.filter(({ checkbox }) => checkbox.checked);
  all.checked = length === cards.length;
  all.indeterminate = length > 0 && !all.checked;
  byId('undrawn').hidden = !shelf.hasUndrawn;
  byId('count').textContent = counted(cards.length, 'level');
  document.body.classList.toggle('has-levels', cards.length > 0);
}

function drawTab(): void {
  const tab = location.hash === '#patch' ? 'patch' : 'convert';
  document.body.dataset.tab = tab;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a'))
    link.ariaCurrent = link.hash === `#${tab}` ? 'page' : null;
}

byId('choosers').append(
  chooser('Choose files', 'files', take, 'primary'),
  chooser('Choose a folder', 'folder', take),
);
byId('samples').append(
  ...samples.map(({ label, file }) =>
    element('button', { className: 'chip', onclick: () => trySample(file) }, label),
  ),
);
all.oninput = () => {
  for (const { checkbox } of shelf.cards) checkbox.checked = all.checked;
};
byId('results').onchange = () => shelf.changed();
byId('skip').onclick = () => byId('formats').querySelector('input')!.focus();
byId('resume').onclick = () => {
  all.focus();
  shelf.drawTheRest();
};
byId('clear').onclick = () => {
  shelf.clear();
  byId('notices').replaceChildren();
  tell('');
  byId('choosers').querySelector('input')!.focus();
};
shelf.addEventListener('change', drawLevels);
addEventListener('hashchange', drawTab);
acceptDrops(byId('drop'), take);

drawTab();
setUpActivity();
setUpFormats(shelf);
setUpGameFiles(shelf);
setUpConvert(shelf);
setUpViewer(shelf);
setUpPatch();
setUpDrops(() => (document.body.dataset.tab === 'patch' ? nextPatchZone() : byId('drop')));
// The library is most of the page's weight, so it is fetched at the first sign that it is wanted.
for (const sign of ['dragenter', 'focusin']) addEventListener(sign, warmUp, { once: true });
