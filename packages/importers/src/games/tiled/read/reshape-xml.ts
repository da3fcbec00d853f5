import { attempt, parseJson } from '@levelport/core';
import {
  IMAGE_FIELDS,
  JSON_ELEMENT,
  LISTS,
  RECORDS,
  UNKNOWN_ELEMENTS,
} from '@levelport/core/formats/tiled';
import type { Raw } from './fields.js';
import type { XmlElement } from './xml.js';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** The children that an element has one of, each as its parent's name and its own. */
const SINGLES = new Set(['tile objectgroup', 'template object', 'template tileset']);

/** Those that it has a list of. Layers are apart. */
const SEVERAL = new Set(['map tileset', 'tileset tile', 'objectgroup object']);

const named = ({ children }: XmlElement, name: string) =>
  children.filter((child) => child.name === name);

/** Tiled 1.12 saves each member of a class that it does not know like this. Earlier ones leave it out. */
const isBlanked = ({ type, value }: Raw) => type === '' && value === '';

function property(element: XmlElement): Raw {
  const { attributes, text } = element;
  if (attributes.type === 'list')
    return { ...attributes, value: named(element, 'item').map(property) };
  const { properties = [], ...fields } = reshape(element);
  // Unlike JSON, XML gives the types of a class's members.
  if (attributes.type === 'class')
    return { ...fields, members: (properties as Raw[]).filter((member) => !isBlanked(member)) };
  return {
    ...fields,
    value: attributes.value || (element.children.length > 0 ? text.trim() : text),
  };
}

/** Cells as CSV or Base64 text, or in the oldest maps as an element each. */
function cells(element: XmlElement, encoding: string | undefined): unknown {
  return encoding
    ? element.text
    : named(element, 'tile').map(({ attributes }) => attributes.gid ?? 0);
}

function layerData(element: XmlElement): Raw {
  const { encoding } = element.attributes;
  const chunks = named(element, 'chunk').map((chunk) => ({
    ...chunk.attributes,
    data: cells(chunk, encoding),
  }));
  return {
    ...element.attributes,
    ...(chunks.length > 0 ? { chunks } : { data: cells(element, encoding) }),
  };
}

function image(element: XmlElement): Raw {
  const { source, width, height, trans, format, encoding, data, chunks, ...rest } =
    reshape(element);
  return {
    image: source,
    imagewidth: width,
    imageheight: height,
    transparentcolor: trans,
    imagedata: named(element, 'data')[0]?.text,
    [IMAGE_FIELDS]: Object.keys(rest).length > 0 ? rest : undefined,
  };
}

function points(text = ''): Raw[] {
  const pairs = text.trim().split(/\s+/).filter(Boolean);
  return pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
}

function unknownElement({ fullName, attributes, text, children }: XmlElement): Raw {
  const own = children.length > 0 ? text.trim() : text;
  return {
    name: fullName,
    ...(Object.keys(attributes).length > 0 && { attributes }),
    ...(own && { text: own }),
    ...(children.length > 0 && { children: children.map(unknownElement) }),
  };
}

/** The fields that a child gives its parent, unless it is an item of a list. */
function fieldsFrom(child: XmlElement, parent: string): Raw | undefined {
  const { name, attributes, text } = child;
  if (name === 'image') return image(child);
  if (name === 'data' && (parent === 'layer' || parent === 'image')) return layerData(child);
  if (name === 'tileoffset') return { tileoffset: attributes };
  if (name === 'animation' && parent === 'tile')
    return { animation: named(child, 'frame').map((frame) => frame.attributes) };
  if (RECORDS.has(name) || SINGLES.has(`${parent} ${name}`)) return { [name]: reshape(child) };
  if (name === JSON_ELEMENT && attributes.name !== undefined) {
    const value = attempt(() => parseJson(text, ''));
    return value === undefined ? undefined : { [attributes.name]: value };
  }
  const list = LISTS.find(({ wrapper }) => wrapper === name);
  if (list) return { [list.field]: named(child, list.item).map(reshape) };
  if (parent !== 'object') return undefined;
  if (name === 'polygon' || name === 'polyline') return { [name]: points(attributes.points) };
  if (name === 'text') return { text: { ...attributes, text } };
  return ['point', 'ellipse', 'capsule'].includes(name) ? { [name]: true } : undefined;
}

/** The list of its parent that a child is in, and the child as an item of that. */
function itemFrom(child: XmlElement, parent: string): [list: string, item: Raw] {
  const { name } = child;
  if (LAYER_TYPES.has(name) && (parent === 'map' || parent === 'group'))
    return ['layers', { ...reshape(child), type: LAYER_TYPES.get(name) }];
  if (SEVERAL.has(`${parent} ${name}`)) return [`${name}s`, reshape(child)];
  const list = LISTS.find(({ item, wrapper }) => item === name && !wrapper);
  return list ? [list.field, reshape(child)] : [UNKNOWN_ELEMENTS, unknownElement(child)];
}

/** An element as Tiled's JSON would have it, so that one reader serves both. Values stay text. */
export function reshape(element: XmlElement): Raw {
  if (element.children.length === 0) return element.attributes;
  const entries: [string, unknown][] = Object.entries(element.attributes);
  const lists: Record<string, Raw[]> = {};
  const add = (list: string, item: Raw) => {
    lists[list] ??= [];
    lists[list].push(item);
  };
  for (const child of element.children) {
    const fields = fieldsFrom(child, element.name);
    if (fields) for (const entry of Object.entries(fields)) entries.push(entry);
    else if (child.name !== 'properties') add(...itemFrom(child, element.name));
    else for (const each of named(child, 'property')) add('properties', property(each));
  }
  return { ...Object.fromEntries(entries), ...lists };
}

/** The elements that keep nothing unknown, each with its attributes and its children. */
const CLOSED = new Map<string, { attributes?: string[]; children: string[] }>([
  ['properties', { attributes: [], children: ['property'] }],
  ['animation', { attributes: [], children: ['frame'] }],
  ['data', { children: ['chunk', 'tile'] }],
  ['chunk', { attributes: ['x', 'y', 'width', 'height'], children: ['tile'] }],
  ['tileoffset', { attributes: ['x', 'y'], children: [] }],
  ...['frame', 'text'].map((name) => [name, { children: [] as string[] }] as const),
  ...['polygon', 'polyline', 'point', 'ellipse', 'capsule'].map(
    (name) => [name, { attributes: ['points'] as string[], children: [] as string[] }] as const,
  ),
]);

const KNOWN = new Set([...LAYER_TYPES.keys(), 'tileset', 'tile', 'object', 'property']);

/** Tells `lose` of the names that `reshape` leaves out. */
export function findStrays(
  element: XmlElement,
  lose: (name: string, parent: string) => void,
): void {
  const { attributes, children } = CLOSED.get(element.name) ?? {};
  for (const name of attributes ? Object.keys(element.attributes) : []) {
    if (!attributes?.includes(name)) lose(name, `<${element.name}>`);
  }
  for (const child of element.children) {
    if (children && !children.includes(child.name)) lose(child.name, `<${element.name}>`);
    else if (KNOWN.has(child.name) || CLOSED.has(child.name)) findStrays(child, lose);
  }
}
