import { kept, tally } from '@levelport/core';
import type { Mission } from '../mission/records.js';
import type {
  StarLancerExpression as Expression,
  StarLancerReference as Reference,
  StarLancerVariable as Variable,
} from '../properties.js';
import { CONDITIONS, type Condition, nameIn } from '../tables/index.js';

/** The id of the entity or script that a reference leads to. */
export const idOf = ({ type, index }: Pick<Reference, 'type' | 'index'>) => `${type}-${index}`;

export const indexIn = (id: string) => Number(id.slice(id.lastIndexOf('-') + 1));

type Named = { name?: string | undefined };

/** Gives names to the numbers in a mission's script and triggers. */
export class Symbols {
  readonly #tables: Record<Reference['type'] | 'global', readonly (Named | object)[]>;
  readonly #nameCounts = new Map<string, Map<string | undefined, number>>();

  constructor(private readonly mission: Mission) {
    this.#tables = {
      ship: mission.ships,
      group: mission.flightGroups,
      squad: mission.squads,
      curve: mission.curves,
      part: mission.parts,
      secondPart: mission.secondParts,
      global: mission.globals,
      record19: new Array(mission.image.sections.unknown19.count),
      object: [],
    };
  }

  exists(type: Reference['type'] | 'global', index: number): boolean {
    return index >= 0 && index < this.#tables[type].length;
  }

  reference(type: Reference['type'], index: number): Reference {
    const name = this.#nameOf(type, index);
    return name === undefined ? { type, index } : { type, index, name };
  }

  object(objectId: number): Reference {
    const { type, index } = this.mission.objects.get(objectId) ?? { index: objectId };
    return this.reference(type ?? 'object', index);
  }

  /** @param condition That of the trigger whose code this is. It names the event's values. */
  variable(type: Variable['type'], index: number, condition?: Condition): Variable {
    let name: string | undefined;
    if (type === 'global') name = this.#nameOf(type, index);
    else if (type === 'game') name = nameIn('gameVariables', index);
    else if (type === 'event') name = condition?.values[index]?.name;
    return name === undefined ? { type, index } : { type, index, name };
  }

  lastEvent(condition: number, value: number, objectId: number): Expression {
    return {
      type: 'lastEvent',
      subject: this.object(objectId),
      condition: CONDITIONS[condition]?.name ?? condition,
      value: CONDITIONS[condition]?.values[value]?.name ?? value,
    };
  }

  /** Names are labels, not keys: a mission may have forty objects called "Asteroid". */
  isSharedName(type: Reference['type'] | 'global', name: string): boolean {
    const namesIn = () => tally((this.#tables[type] as Named[]).map((record) => record.name));
    return (kept(this.#nameCounts, type, namesIn).get(name) ?? 0) > 1;
  }

  #nameOf(type: Reference['type'] | 'global', index: number): string | undefined {
    return (this.#tables[type][index] as Named | undefined)?.name;
  }
}
