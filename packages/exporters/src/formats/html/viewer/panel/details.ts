import {
  counted,
  type EntityRef,
  groupBy,
  type Json,
  type Link,
  roundTo,
  type Script,
  type SoundEvent,
} from '@levelport/core';
import { type Catalogue, classOf, type Located, titleOf } from '../catalogue.js';
import { element } from '../dom.js';
import { loadInto } from '../notices.js';
import { hashOf, type Target, targetIn } from '../state.js';
import { code, folded, heading, list, prose, table, titled } from './parts.js';
import { classRow, entityRow, type Row, scriptRow } from './rows.js';
import { kindsOf, rulesOf } from './rules.js';

const SOUND_TIMES: Record<SoundEvent, string> = {
  loop: 'All the time',
  start: 'When it starts to move',
  stop: 'When it stops',
  touch: 'When it is touched',
  fired: 'When it is fired',
  unlock: 'When it is unlocked',
};

const entityList = (entities: readonly Located[], catalogue: Catalogue) =>
  list(entities.map((one) => entityRow(one, catalogue)));

function linkRow(link: Link, ownArea: string | undefined, catalogue: Catalogue): Row {
  const { level, levelPages, areas } = catalogue.data;
  if (link.level !== undefined && link.level !== level.id) {
    const text = link.label ?? link.level;
    if (!Object.hasOwn(levelPages, link.level)) return { text, note: 'not converted' };
    return { text, note: link.type, href: levelPages[link.level] + hashOf(targetIn(link)) };
  }
  const note = link.label ?? link.type;
  const area = link.area ?? ownArea;
  const [entity, script] = [catalogue.entity({ ...link, area }), catalogue.script(link.script)];
  if (entity) return { ...entityRow(entity, catalogue), note };
  if (script) return { ...scriptRow(script), note };
  const text = areas.find(({ id }) => id === area)?.name ?? level.title;
  return { text, note, href: hashOf({ area }) };
}

/** What it does, what opens it, and what there is to read and hear. */
function playDetails({ area, entity }: Located, catalogue: Catalogue): Node[] {
  const { lock, motion, texts = [], sounds = {} } = entity;
  const listOf = (named: EntityRef[] = []) =>
    entityList(
      named.flatMap((one) => catalogue.entity({ area: area.id, ...one }) ?? []),
      catalogue,
    );
  const team = motion?.kind === 'travel' ? motion.team?.filter((id) => id !== entity.id) : [];
  const opened = catalogue.all.filter((door) =>
    door.entity.lock?.keys.some(
      (key) => key.entity === entity.id && (key.area ?? door.area.id) === area.id,
    ),
  );
  const pages = texts.flatMap(
    (id) => catalogue.data.level.texts?.find((text) => text.id === id)?.text ?? [],
  );
  const players = Object.entries(sounds).map(([when, file]) =>
    element(
      'li',
      {},
      SOUND_TIMES[when as SoundEvent] ?? when,
      loadInto(element('audio', { controls: true, preload: 'none' }), file),
    ),
  );
  return [
    ...titled('In play', prose(rulesOf(entity))),
    ...titled('Keys', listOf(lock?.keys)),
    ...titled('Opens', entityList(opened, catalogue)),
    ...titled('Moves with', listOf(team?.map((id) => ({ entity: id })))),
    ...titled('It reads', prose(pages)),
    ...titled('Sounds', players.length > 0 && element('ul', {}, ...players)),
  ];
}

function entityDetails(located: Located, catalogue: Catalogue): Node[] {
  const { area, entity } = located;
  const { id, role, team, links, position, light } = entity;
  const holder = catalogue.holderOf(located);
  const held = catalogue.all.filter((other) => other.area === area && other.entity.parent === id);
  const scripts = new Set(links.flatMap((link) => catalogue.script(link.script) ?? []));
  const pointing = catalogue.pointingAt({ area: area.id, entity: id });
  const model = catalogue.data.level.models.find(
    ({ id }) => 'model' in entity && id === entity.model?.id,
  );
  const facts = {
    id,
    position: position?.map((value) => roundTo(value, 2)).join(', '),
    light: light && { ...light },
    'drawn as':
      model && (model.standIn ? `${model.name} (a box, as the model was not found)` : model.name),
  };
  const about = [entity.class, team, role, ...kindsOf(entity)].filter(Boolean);
  return [
    ...heading(titleOf(located), [...new Set(about)].join(' · '), catalogue.whereIs(located)),
    ...playDetails(located, catalogue),
    ...titled('Links', list(links.map((link) => linkRow(link, area.id, catalogue)))),
    ...titled('Linked from', entityList(pointing.entities, catalogue)),
    ...titled('Named in scripts', list(pointing.scripts.map(scriptRow))),
    ...titled('Held by', entityList(holder ? [holder] : [], catalogue)),
    ...titled('Holds', entityList(held, catalogue)),
    ...titled('Properties', table({ ...facts, ...entity.properties })),
    ...[...scripts].flatMap((script) => titled(`Script ${script.name}`, code(script, catalogue))),
    ...titled('As stored', table(entity.original)),
  ];
}

function scriptDetails(script: Script, catalogue: Catalogue): Node[] {
  const { entities, scripts } = catalogue.pointingAt({ script: script.id });
  const callers = [...entities.map((one) => entityRow(one, catalogue)), ...scripts.map(scriptRow)];
  return [
    ...heading(script.name, `script · ${script.language}`),
    ...titled('Called by', list(callers)),
    code(script, catalogue),
    ...titled('Links', list(script.links.map((link) => linkRow(link, undefined, catalogue)))),
    ...titled('Properties', table(script.properties)),
  ];
}

function levelDetails(catalogue: Catalogue): Node[] {
  const { all, data } = catalogue;
  const { properties, scripts, texts = [] } = data.level;
  const objectives = texts.flatMap(({ kind, text }) => (kind === 'objective' ? text : []));
  const others = texts.flatMap(({ kind, text }) => (kind === 'objective' ? [] : text));
  const movers = all.filter(({ entity }) => entity.motion);
  const ways = all.filter(({ entity }) => entity.role === 'start' || entity.role === 'exit');
  const classes = [...groupBy(all, classOf).values()].sort((a, b) => b.length - a.length);
  const player = { ...data.areas.find((area) => area.player)?.player, sprites: undefined };
  return [
    element('h3', {}, counted(all.length, 'entity', 'entities')),
    ...folded(`Objectives (${objectives.length})`, prose(objectives), true),
    ...folded(`Books and messages (${others.length})`, prose(others)),
    ...folded(`Things that move (${movers.length})`, entityList(movers, catalogue)),
    ...folded(`Starts and exits (${ways.length})`, entityList(ways, catalogue)),
    ...folded(`Classes (${classes.length})`, list(classes.map(classRow)), true),
    ...folded(`Scripts (${scripts.length})`, list(scripts.map(scriptRow))),
    ...folded('The player', table(player as Record<string, Json | undefined>)),
    ...folded('About the level', table(properties)),
  ];
}

/** What the target names that the level does not have. */
function unknownIn({ area, entity, script }: Target, { data }: Catalogue): string | false {
  const isPlan = data.plans.some(({ plan }) => plan.id === area);
  if (entity !== undefined) return `entity “${entity}”${area ? ` in area “${area}”` : ''}`;
  if (script !== undefined) return `script “${script}”`;
  return area !== undefined && !isPlan && `area “${area}”`;
}

/** What the side panel says about the target, or about the level when there is none. */
export function detailsOf(target: Target, catalogue: Catalogue): Node[] {
  const [entity, script] = [catalogue.entity(target), catalogue.script(target.script)];
  const area = catalogue.data.areas.find(({ id }) => id === target.area);
  if (entity) return entityDetails(entity, catalogue);
  if (script) return scriptDetails(script, catalogue);
  if (area && target.entity === undefined && target.script === undefined)
    return [
      ...heading(area.name, `area ${area.id}`),
      ...titled('Properties', table(area.properties)),
    ];
  const unknown = unknownIn(target, catalogue);
  const fault = `This level has no ${unknown}. The address may be for another version of it.`;
  return [
    ...(unknown ? [element('p', { className: 'fault', role: 'alert' }, fault)] : []),
    ...levelDetails(catalogue),
  ];
}
