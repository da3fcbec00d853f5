import type { Link } from '@levelport/core';
import { type AddressFormat, hashOfFields } from '../../../pages/address.js';

/** What is selected. */
export type Target = Pick<Link, 'area' | 'entity' | 'script'>;

/** How one view stands. What is absent is as the view first opens. */
export interface Stance {
  /** The camera. On a map: x, y and zoom. In 3D: x, y, z, yaw, pitch and distance. */
  at?: number[];
  mode?: 'fly';
  /** The height above which nothing is drawn. */
  cut?: number;
  /** Counted from 1. */
  storey?: number;
  /** The ids of the layers that were switched. */
  on?: string[];
  off?: string[];
}

/** All that the page is drawn from. The names are those in its address. */
export interface State extends Target, Stance {
  view?: string;
  markers?: 'off';
  standIns?: 'off';
  light?: number;
  /** The panel lists what matches the words `q`, or else the entities of a `class`. */
  q?: string;
  class?: string;
  /** The gallery's own state, for the way back. */
  gallery?: string;
}

/** Each as a change that replaces all its fields. */
export const targetIn = ({ area, entity, script }: Target): Target => ({ area, entity, script });
export function stanceIn({ at, mode, cut, storey, on, off }: Stance): Stance {
  return { at, mode, cut, storey, on, off };
}

const numberText = (value: number) => `${Number(value.toPrecision(7))}`;

export const ADDRESS: AddressFormat<State> = {
  read(fields) {
    const text = (name: keyof State) => fields.get(name) ?? undefined;
    const numbers = (name: keyof State) => {
      const values = text(name)?.split(',').map(Number.parseFloat);
      return values?.every(Number.isFinite) ? values : undefined;
    };
    const word = <Word extends string>(name: keyof State, only: Word) =>
      text(name) === only ? only : undefined;
    return {
      area: text('area'),
      entity: text('entity'),
      script: text('script'),
      view: text('view'),
      storey: numbers('storey')?.[0],
      mode: word('mode', 'fly'),
      cut: numbers('cut')?.[0],
      at: numbers('at'),
      on: fields.getAll('on'),
      off: fields.getAll('off'),
      markers: word('markers', 'off'),
      standIns: word('standIns', 'off'),
      light: numbers('light')?.[0],
      q: text('q'),
      class: text('class'),
      gallery: text('gallery'),
    };
  },

  write(state) {
    const fields = new URLSearchParams();
    const values: [string, State[keyof State]][] = Object.entries(state);
    for (const [name, value] of values) {
      if (name === 'at' && state.at) fields.set(name, state.at.map(numberText).join());
      else if (typeof value === 'number') fields.set(name, numberText(value));
      else for (const each of [value ?? []].flat()) fields.append(name, `${each}`);
    }
    return fields;
  },
};

export const hashOf = (state: State) => hashOfFields(ADDRESS.write(state));
