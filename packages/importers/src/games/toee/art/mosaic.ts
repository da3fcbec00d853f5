import {
  attemptAsync,
  type BlobKey,
  declaredPicture,
  type Folder,
  host,
  type ImagePiece,
  listSome,
  mapLimited,
  openPicture,
  overlaps,
  prefetchFiles,
  type Rect,
  type Reporter,
  signedWordsOf,
  type TreeFile,
  unionOf,
  type Vec2,
} from '@levelport/core';
import type { LoadContext } from '../../../importer.js';

const PIECE = { width: 256, height: 256 };
const WHOLE_PIECE = { x: 0, y: 0, ...PIECE };
const CANVAS = { columns: 66, rows: 71 };
/** Four hex digits of the row, then four of the column. */
const PIECE_NAME = /^([\da-f]{4})([\da-f]{4})\.jpg$/i;

/** Real black pieces take 1.6 to 5.1 KB. One that takes more than this holds a picture. */
const MOST_BLACK_BYTES = 6144;
/** Of 255. Anything darker shows nothing. */
const DARKEST_VISIBLE = 6;
/** A JPEG is usually coded in squares of so many pixels. */
const BLOCK = 16;
const DECODED_AT_ONCE = 4;

export interface Mosaic {
  /** Without those that are black, which is what the game shows for a missing piece too. */
  pieces: ImagePiece[];
  /** The box around what is painted. */
  findBounds(): Promise<Rect>;
}

export interface MosaicPlace {
  /** The folder for the pieces' keys. */
  name: string;
  /** Where the area's pixel (0, 0) lies on the canvas. */
  canvasOrigin: Vec2;
  /** Leaves out the pieces beyond it. */
  within?: Rect;
}

interface Piece extends Rect {
  file: TreeFile;
  /** What is painted of it, if it has been decoded. */
  lit?: Rect;
}

export const hasPieces = (folder: Folder) =>
  folder.files().some(({ name }) => PIECE_NAME.test(name));

/** Keeps no piece in memory, and gives identical pictures one image. */
export async function readMosaic(
  folder: Folder,
  place: MosaicPlace,
  { blobs, report }: LoadContext,
): Promise<Mosaic | undefined> {
  const listed = listPieces(folder, place, report);
  await prefetchFiles(listed.map(({ file }) => file));
  const firsts = new Map<string, TreeFile>();
  const twins = new Map<Piece, TreeFile>();
  const small: TreeFile[] = [];
  for (const piece of listed) {
    const { file } = piece;
    const bytes = await report.salvageAsync('That piece is left black.', () => file.read());
    if (!bytes) continue;
    const coded = withoutMetadata(bytes);
    const digest = host.digest('sha1', coded);
    if (!firsts.has(digest)) {
      firsts.set(digest, file);
      if (coded.length <= MOST_BLACK_BYTES) small.push(file);
    }
    twins.set(piece, firsts.get(digest)!);
  }
  const areas = await mapLimited(small, DECODED_AT_ONCE, litAreaOf);
  const litAreas = new Map(small.map((file, index) => [file, areas[index]]));
  const black = new Set(small.filter((file) => !litAreas.get(file)));
  const images = new Map<TreeFile, BlobKey>();
  for (const file of firsts.values()) {
    if (black.has(file)) continue;
    const name = `${place.name}/${file.name.slice(0, 8).toUpperCase()}`;
    images.set(file, blobs.addImage(name, declaredPicture(file, PIECE, '.jpg')));
  }
  const painted = [...twins].flatMap(([piece, first]) =>
    black.has(first) ? [] : { ...piece, lit: litAreas.get(first), image: images.get(first)! },
  );
  if (painted.length === 0) return undefined;
  const pieces = painted.map(({ image, x, y }) => ({ image, x, y }));
  return { pieces, findBounds: () => paintedBounds(painted) };
}

/** Paint programs start a JPEG with notes, such as a time, that differ between equal pictures. */
function withoutMetadata(jpeg: Uint8Array): Uint8Array {
  let offset = 2;
  while (jpeg[offset] === 0xff && jpeg[offset + 1]! >= 0xe0 && offset + 4 < jpeg.length) {
    offset += 2 + ((jpeg[offset + 2]! << 8) | jpeg[offset + 3]!);
  }
  return offset < jpeg.length ? jpeg.subarray(offset) : jpeg;
}

/** The box around a piece's painted blocks. A damaged one counts whole, and is reported when used. */
async function litAreaOf(file: TreeFile): Promise<Rect | undefined> {
  const pixels = await attemptAsync(async () => {
    const picture = await openPicture(file);
    const isPiece = picture.width === PIECE.width && picture.height === PIECE.height;
    return isPiece ? picture.decode() : undefined;
  });
  if (!pixels) return WHOLE_PIECE;
  const words = signedWordsOf(pixels);
  const lit: Rect[] = [];
  for (let y = 0; y < PIECE.height; y += BLOCK) {
    // Only the first and the last of a row can move the box.
    let [left, right] = [0, PIECE.width - BLOCK];
    while (left <= right && !isLit(words, left, y)) left += BLOCK;
    while (left < right && !isLit(words, right, y)) right -= BLOCK;
    if (left <= right) lit.push({ x: left, y, width: right + BLOCK - left, height: BLOCK });
  }
  return lit.length > 0 ? unionOf(lit) : undefined;
}

function isLit(words: Int32Array, left: number, top: number): boolean {
  for (let y = top; y < top + BLOCK; y++) {
    for (let at = y * PIECE.width + left, end = at + BLOCK; at < end; at++) {
      const color = words[at]! & 0xffffff;
      if (color === 0) continue;
      if (Math.max(color & 0xff, (color >> 8) & 0xff, color >> 16) > DARKEST_VISIBLE) return true;
    }
  }
  return false;
}

/** Row by row. */
function listPieces(
  folder: Folder,
  { canvasOrigin, within }: MosaicPlace,
  report: Reporter,
): Piece[] {
  const pieces: Piece[] = [];
  const beyond: string[] = [];
  for (const file of folder.files()) {
    const match = PIECE_NAME.exec(file.name);
    if (!match) continue;
    const [row, column] = [Number.parseInt(match[1]!, 16), Number.parseInt(match[2]!, 16)];
    const [x, y] = [column * PIECE.width - canvasOrigin[0], row * PIECE.height - canvasOrigin[1]];
    const piece = { file, x, y, ...PIECE };
    if (row >= CANVAS.rows || column >= CANVAS.columns) beyond.push(file.name);
    else if (!within || overlaps(piece, within)) pieces.push(piece);
  }
  if (beyond.length > 0) {
    report.info(
      'file-skipped',
      `The canvas has ${CANVAS.columns} x ${CANVAS.rows} pieces, and so no place for ${listSome(beyond)}.`,
      { file: folder.location },
    );
  }
  return pieces.sort((a, b) => a.y - b.y || a.x - b.x);
}

/** Only the outermost pieces can move the bounds, and only until one is painted up to its edge. */
async function paintedBounds(pieces: readonly Piece[]): Promise<Rect> {
  const outer = edgesOf(unionOf(pieces));
  const lit: Rect[] = [];
  const reached = outer.map(() => false);
  for (const piece of pieces) {
    const open = edgesOf(piece).map((edge, side) => edge === outer[side] && !reached[side]);
    if (!open.includes(true)) continue;
    const found = piece.lit ?? (await litAreaOf(piece.file)) ?? WHOLE_PIECE;
    const area = { ...found, x: found.x + piece.x, y: found.y + piece.y };
    lit.push(area);
    for (const [side, edge] of edgesOf(area).entries()) reached[side] ||= edge === outer[side];
  }
  return unionOf(lit);
}

const edgesOf = ({ x, y, width, height }: Rect) => [x, y, x + width, y + height];
