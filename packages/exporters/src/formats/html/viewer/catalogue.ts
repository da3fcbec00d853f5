import {
  type Area,
  type Entity,
  gameWords,
  groupBy,
  type Link,
  type Script,
  walkLayers,
} from '@levelport/core';
import { matcherOf } from '../../../pages/search-box.js';
import type { PageData } from '../page-data.js';
import { kindsOf } from './panel/rules.js';
import type { Target } from './state.js';
import { storeysOf } from './storeys.js';

/** An entity, with the level's own area that holds it. */
export interface Located {
  area: Area;
  entity: Entity;
}

export interface Found {
  /** The level's own title or game matches. */
  level?: boolean;
  entities: Located[];
  scripts: Script[];
}

export const classOf = ({ entity }: Located) => entity.class || entity.role;
export const titleOf = ({ entity }: Located) => entity.name || entity.class || entity.id;

const keyOf = (area: string | undefined, entity: string | undefined) => `${area}\0${entity}`;

/** The name of the storey or site of each entity, where there are several to tell apart. */
function partsByEntity({ plans }: PageData): Map<string, string> {
  const parts = new Map<string, string>();
  for (const { of, plan } of plans) {
    const storeys = storeysOf(plan);
    const byLayer = new Map<string | undefined, string>(
      storeys.flatMap((storey) => [...walkLayers([storey])].map(({ id }) => [id, storey.name])),
    );
    for (const { id, layer } of plan.entities) {
      const part = plan.id !== of ? plan.name : storeys.length > 1 && byLayer.get(layer);
      if (part) parts.set(keyOf(of, id), part);
    }
  }
  return parts;
}

/** A level's entities and scripts, by id and by the words in them. */
export class Catalogue {
  readonly all: Located[];
  readonly #byKey: Map<string, Located>;
  readonly #parts: Map<string, string>;
  #alike?: Map<string, Located[]>;
  #words?: { names: string; all: string }[];

  constructor(readonly data: PageData) {
    this.all = data.areas.flatMap((area) => area.entities.map((entity) => ({ area, entity })));
    this.#byKey = new Map(this.all.map((one) => [keyOf(one.area.id, one.entity.id), one]));
    this.#parts = partsByEntity(data);
  }

  /** A link from another level may name no area, and then means the first that has the entity. */
  entity({ area, entity }: Target): Located | undefined {
    if (entity === undefined) return undefined;
    const areas = area === undefined ? this.data.areas.map(({ id }) => id) : [area];
    return areas.map((id) => this.#byKey.get(keyOf(id, entity))).find(Boolean);
  }

  script(id?: string): Script | undefined {
    return this.data.level.scripts.find((script) => script.id === id);
  }

  holderOf({ area, entity }: Located): Located | undefined {
    return this.entity({ area: area.id, entity: entity.parent });
  }

  /** Where a view may find a target: as itself, or failing that, as what holds it. */
  placesOf(target: Target): Target[] {
    if (target.entity === undefined)
      return target.area === undefined ? [] : [{ area: target.area }];
    const chain = new Set<Located>();
    for (let one = this.entity(target); one && !chain.has(one); one = this.holderOf(one))
      chain.add(one);
    return [...chain].map(({ area, entity }) => ({ area: area.id, entity: entity.id }));
  }

  /** Words that tell an entity from all others of its name. */
  whereIs(located: Located): string {
    const lookOf = (one: Located) => `${titleOf(one)} ${this.#placeWords(one)}`;
    this.#alike ??= groupBy(this.all, lookOf);
    const hasTwin = this.#alike.get(lookOf(located))!.length > 1;
    return [this.#placeWords(located), hasTwin && located.entity.id].filter(Boolean).join(' · ');
  }

  #placeWords(located: Located): string {
    const { area, entity } = located;
    const holder = this.holderOf(located);
    const words = [
      this.data.areas.length > 1 && (area.name || area.id),
      this.#parts.get(keyOf(area.id, entity.id)),
      holder ? `with ${titleOf(holder)}` : entity.position?.map(Math.round).join(', '),
    ];
    return words.filter(Boolean).join(' · ');
  }

  /** The entities that link to a target, and the scripts that link to it or name it. */
  pointingAt({ area, entity, script }: Target): Found {
    const leadsHere = (link: Omit<Link, 'type'>, ownArea = area) =>
      link.level === undefined &&
      (script === undefined
        ? link.entity === entity && (link.area ?? ownArea) === area
        : link.script === script);
    return {
      entities: this.all.filter((from) =>
        from.entity.links.some((link) => leadsHere(link, from.area.id)),
      ),
      scripts: this.data.level.scripts.filter(({ links, mentions = {} }) =>
        [...links, ...Object.values(mentions)].some((link) => leadsHere(link)),
      ),
    };
  }

  /** Matches in a name, class or kind come before matches in the properties. */
  search(query: string): Found {
    const fits = matcherOf(query);
    this.#words ??= this.all.map(({ entity }) => {
      const names = [entity.name, entity.class, entity.role, ...kindsOf(entity)].join(' ');
      const all = `${names} ${entity.id} ${JSON.stringify(Object.values(entity.properties))}`;
      return { names: names.toLowerCase(), all: all.toLowerCase() };
    });
    const words = this.#words;
    const { title, source, scripts } = this.data.level;
    return {
      level: fits(`${title} ${gameWords(source.game)}`.toLowerCase()),
      entities: [
        ...this.all.filter((_, at) => fits(words[at]!.names)),
        ...this.all.filter((_, at) => fits(words[at]!.all) && !fits(words[at]!.names)),
      ],
      scripts: scripts.filter(({ name, text }) => fits(`${name} ${text}`.toLowerCase())),
    };
  }
}
