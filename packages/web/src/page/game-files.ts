// The offer to take a game's own folder, where its levels lack art.
import type { Game } from 'levelport';
import { type GivenFile, type Listed, topNames } from '../messages.js';
import { byId, counted, element, nameSome } from './dom.js';
import { acceptDrops, chooser } from './intake.js';
import type { Shelf } from './shelf.js';

/** Its controls are made once, so that they keep the focus and an open file dialog. */
function makeOffer({ game, gameTitle }: Listed, shelf: Shelf) {
  const take = (files?: GivenFile[]) => void shelf.setGameFiles(game, files);
  const text = element('span');
  const remove = element('button', { className: 'quiet' }, 'Remove');
  const folder = chooser('Choose the game’s folder', 'folder', take);
  remove.onclick = () => {
    folder.focus();
    take();
  };
  const offer = element(
    'div',
    { className: 'offer' },
    element('p', {}, element('strong', {}, `Game files for ${gameTitle}`), text),
    element('div', { className: 'row' }, folder, chooser('Choose archives', 'files', take), remove),
  );
  acceptDrops(offer, take);
  byId('offers').append(offer);
  return { offer, text, remove };
}

export function setUpGameFiles(shelf: Shelf): void {
  const offers = new Map<Game, ReturnType<typeof makeOffer>>();
  shelf.addEventListener('change', () => {
    const lacking = shelf.cards
      .filter(({ notes }) => notes.some(({ wantsAssets }) => wantsAssets))
      .map(({ level }) => level);
    for (const level of lacking)
      if (!offers.has(level.game)) offers.set(level.game, makeOffer(level, shelf));
    for (const [game, { offer, text, remove }] of offers) {
      const { length } = lacking.filter((other) => other.game === game);
      const given = shelf.gameFiles.get(game);
      const levels = counted(length, 'level');
      offer.hidden = !given && length === 0;
      offer.classList.toggle('met', length === 0);
      remove.hidden = !given;
      text.textContent = given
        ? `Using ${nameSome(topNames(given))}.${length > 0 ? ` Some are still missing for ${levels}.` : ''}`
        : `Art or other files are missing for ${levels}. If you have the game, add its folder.`;
    }
  });
}
