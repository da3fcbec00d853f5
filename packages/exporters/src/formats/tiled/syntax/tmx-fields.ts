import {
  IMAGE_FIELDS,
  isRecord,
  JSON_ELEMENT,
  LISTS,
  NUMBER_LISTS,
  RECORDS,
  type TiledProperty,
  typeOfValue,
  UNKNOWN_ELEMENTS,
} from '@levelport/core/formats/tiled';
import { type Attributes, type Element, element, isXmlName } from './xml.js';

// From the fields of Tiled's JSON to its XML. Those of a remainder can be any JSON at all.

type Children = (Element | undefined | false)[];
type Fields = Record<string, unknown>;

const isScalar = (value: unknown): value is Attributes[string] => typeof value !== 'object';
const recordsOf = (value: unknown) => (Array.isArray(value) ? value.filter(isRecord) : []);

function propertyElement(property: TiledProperty, tag = 'property'): Element {
  const { name, type, propertytype, value, fields } = property;
  const head = {
    name: tag === 'property' ? name : undefined,
    type: type === 'string' ? undefined : type,
    propertytype,
    ...fields,
  };
  if (!Array.isArray(value)) return toElement(tag, Object.assign(head, { value: String(value) }));
  if (type !== 'list') return toElement(tag, head, [propertiesElement(value)]);
  const items = value.map((item) => propertyElement(item, 'item'));
  return toElement(tag, head, items);
}

export function propertiesElement(properties: TiledProperty[]) {
  const children = properties.map((property) => propertyElement(property));
  return children.length > 0 && element('properties', {}, children);
}

function propertyFromJson(stated: Fields): TiledProperty {
  const { name = '', type, propertytype, value, ...fields } = stated;
  const members = Array.isArray(value)
    ? recordsOf(value)
    : isRecord(value) && Object.entries(value).map(([name, value]) => ({ name, value }));
  return {
    ...{ name: `${name}`, type: typeof type === 'string' ? type : typeOfValue(value) },
    ...(typeof propertytype === 'string' && { propertytype }),
    value: members ? members.map(propertyFromJson) : String(value ?? ''),
    fields: fields as TiledProperty['fields'],
  };
}

function unknownElement({ name, attributes, text, children }: Fields): Element | undefined {
  if (typeof name !== 'string' || !isXmlName(name)) return undefined;
  const inner = recordsOf(children).map(unknownElement);
  const own = toElement(name, isRecord(attributes) ? attributes : {}, inner);
  return typeof text === 'string' ? { ...own, text } : own;
}

function elementsOf(name: string, value: unknown): Children {
  if (RECORDS.has(name) && isRecord(value)) return [toElement(name, value)];
  if (Array.isArray(value) && value.every(isRecord)) {
    if (name === 'properties') return [propertiesElement(value.map(propertyFromJson))];
    if (name === UNKNOWN_ELEMENTS) return value.map(unknownElement);
    const { item, wrapper } = LISTS.find(({ field }) => field === name) ?? {};
    const items = item && value.map((fields) => toElement(item, fields));
    if (items) return wrapper ? [element(wrapper, {}, items)] : items;
  }
  return [element(JSON_ELEMENT, { name }, JSON.stringify(value))];
}

const rankOf = (name: string) => LISTS.findIndex(({ field }) => field === name);

/** Tiled needs terrains ahead of the tiles that name them, and terrain sets after. */
const COMES_LATE = new Set(['wangsets', UNKNOWN_ELEMENTS]);

const areAttributes = (fields: Fields): fields is Attributes =>
  Object.keys(fields).every((name) => isScalar(fields[name]) && isXmlName(name));

/** An element with an attribute for each scalar field, and a child for each other. */
export function toElement(tag: string, fields: Fields, children: Children = []): Element {
  if (areAttributes(fields)) return element(tag, fields, children);
  const attributes: [string, Attributes[string]][] = [];
  const nested: string[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    if (isScalar(value) && isXmlName(name)) attributes.push([name, value]);
    else if (NUMBER_LISTS.has(name) && Array.isArray(value) && value.every(Number.isInteger))
      attributes.push([name, value.map((number) => (number < 0 ? '' : number)).join()]);
    else nested.push(name);
  }
  nested.sort((a, b) => rankOf(a) - rankOf(b));
  const some = (isLate: boolean) =>
    nested
      .filter((name) => COMES_LATE.has(name) === isLate)
      .flatMap((name) => elementsOf(name, fields[name]));
  return element(tag, Object.fromEntries(attributes), [...some(false), ...children, ...some(true)]);
}

/** The fields of a part's image as an element, and the others. */
export function takeImage(fields: Fields): [image: Element | false, others: Fields] {
  const { image, imagewidth: width, imageheight: height, ...rest } = fields;
  const { transparentcolor: color, [IMAGE_FIELDS]: more, ...others } = rest;
  const trans = typeof color === 'string' ? color.replace('#', '') : undefined;
  const own = { source: image, trans, width, height, ...(isRecord(more) && more) };
  return [image !== undefined && toElement('image', own), others];
}
