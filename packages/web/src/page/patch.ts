// The Patch tab: an original and an edited export in, patched files out.
import { addedTo, commandHint, type GivenFile, type Note, topNames } from '../messages.js';
import { type Activity, perform } from './activity.js';
import { byId, counted, element, fill, nameSome } from './dom.js';
import { acceptDrops, chooser } from './intake.js';
import { distinct, foldedNotes } from './notes.js';
import { run } from './workers.js';
import { Download } from './zip.js';

const MOST_LISTED = 1000;
const HINT = commandHint([], 'patch');

const given = { original: [], edited: [], assets: [] } as Record<
  'original' | 'edited' | 'assets',
  GivenFile[]
>;
let isRunning = false;

const isReady = () => !isRunning && given.original.length > 0 && given.edited.length > 0;
const drawButton = () => byId('apply').setAttribute('aria-disabled', String(!isReady()));

/** For a drop that misses every zone. */
export const nextPatchZone = () => byId(given.original.length === 0 ? 'original' : 'edited');

function setUpZone(name: keyof typeof given): void {
  const zone = byId(name);
  const chosen = element('output');
  const remove = element('button', { className: 'quiet', hidden: true }, 'Remove');
  const take = (more: GivenFile[]) => {
    const files = name === 'assets' && more.length > 0 ? addedTo(given.assets, more) : more;
    given[name] = files;
    const count = files.length > 1 ? ` (${counted(files.length, 'file')})` : '';
    chosen.value = nameSome(topNames(files)) + count;
    zone.classList.toggle('filled', files.length > 0);
    remove.hidden = files.length === 0;
    fill(byId('patched'));
    drawButton();
  };
  const choosers = [
    chooser('Choose files', 'files', take),
    chooser('Choose a folder', 'folder', take),
  ];
  remove.onclick = () => {
    choosers[0]!.focus();
    take([]);
  };
  zone.append(chosen, element('div', { className: 'row' }, ...choosers, remove));
  acceptDrops(zone, take);
}

function section(title: string, lines: readonly string[]) {
  const rest = lines.length - MOST_LISTED;
  const shown = rest > 0 ? [...lines.slice(0, MOST_LISTED), `and ${rest} more`] : lines;
  const items = shown.map((line) => element('li', {}, line));
  return lines.length > 0 ? [element('h3', {}, title), element('ul', {}, ...items)] : [];
}

const panel = (tone: string, ...children: (Node | false)[]) =>
  element('div', { className: `notice ${tone}` }, ...children);

/** The command would find the rest of the export beside it. */
function aboutLoneMap(): Note[] {
  const [{ name: where } = { name: '' }, other] = given.edited;
  if (other || !/\.(tmx|tmj|world)$/i.test(where)) return [];
  const message = 'A page cannot see the files beside this one.';
  const hint = 'Give the whole folder that it lies in.';
  return [{ severity: 'error', code: 'missing-file', where, message, hint }];
}

async function patch({ signal }: Activity): Promise<void> {
  const zip = new Download(HINT);
  const inputs = { files: given.original, assets: given.assets };
  const result = await run('patch', given.edited, { inputs, signal, onPacked: zip.add });
  const { paths, edits, nextSteps } = result;
  const notes = distinct([...(paths.length === 0 ? aboutLoneMap() : []), ...result.notes]);
  const said = foldedNotes(notes, notes.filter(({ severity }) => severity !== 'info').length);
  const outcome = byId('patched');
  if (notes[0]?.severity === 'error')
    fill(outcome, panel('error', element('h3', {}, 'Nothing was patched'), ...said));
  else if (paths.length === 0)
    fill(
      outcome,
      panel('info', element('h3', {}, 'No edits were found, so there is no file'), ...said),
    );
  else {
    const sections = [
      ...section(`Downloaded ${await zip.save('patched.zip')}`, paths),
      ...section('What to do next', nextSteps),
      ...section(counted(edits.length, 'edit'), edits),
    ];
    fill(outcome, panel('done', ...sections, ...said));
  }
  outcome.scrollIntoView({ block: 'nearest' });
}

export function setUpPatch(): void {
  for (const name of ['original', 'edited', 'assets'] as const) setUpZone(name);
  drawButton();
  byId('apply').onclick = async () => {
    if (!isReady()) return;
    isRunning = true;
    drawButton();
    fill(byId('patched'));
    await perform({ title: 'Patching', hint: HINT }, patch);
    isRunning = false;
    drawButton();
  };
}
