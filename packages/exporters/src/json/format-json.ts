/** Deep enough for each entity, layer and tile to get a line of its own. */
const INDENTED_DEPTH = 4;

/** JSON that reads and diffs well: the outline is indented, and each record stays on one line. */
export function formatJson(value: unknown): string {
  return `${format(value, 0)}\n`;
}

const isRecord = (value: unknown): value is object => typeof value === 'object' && value !== null;

function format(value: unknown, depth: number): string {
  if (!isRecord(value) || depth >= INDENTED_DEPTH) return JSON.stringify(value);
  const isList = Array.isArray(value);
  if (!(isList ? value : Object.values(value)).some(isRecord)) return JSON.stringify(value);
  const indent = '  '.repeat(depth + 1);
  const lines = isList
    ? value.map((item) => indent + format(item, depth + 1))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${indent}${JSON.stringify(key)}: ${format(item, depth + 1)}`);
  const [open, close] = isList ? '[]' : '{}';
  return `${open}\n${lines.join(',\n')}\n${indent.slice(2)}${close}`;
}
