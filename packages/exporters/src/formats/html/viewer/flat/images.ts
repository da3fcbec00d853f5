import type { BlobKey, Rgba } from '@levelport/core';
import { element } from '../dom.js';
import { loadInto } from '../notices.js';

const loaded = new Map<string, Promise<CanvasImageSource | undefined>>();

function load(key: BlobKey): Promise<HTMLImageElement | undefined> {
  return new Promise((resolve) => {
    const image = element('img', {
      onload: () => resolve(image),
      onerror: () => resolve(undefined),
    });
    loadInto(image, key);
  });
}

function tinted(image: HTMLImageElement, [red, green, blue]: Rgba): HTMLCanvasElement {
  const canvas = element('canvas', { width: image.width, height: image.height });
  const context = canvas.getContext('2d')!;
  context.drawImage(image, 0, 0);
  context.globalCompositeOperation = 'multiply';
  context.fillStyle = `rgb(${red} ${green} ${blue})`;
  context.fillRect(0, 0, image.width, image.height);
  context.globalCompositeOperation = 'destination-in';
  context.drawImage(image, 0, 0);
  return canvas;
}

/** An image of the level in the colour of `tint`, whose alpha is left to the caller. */
export function imageOf(key: BlobKey, tint: Rgba): Promise<CanvasImageSource | undefined> {
  const color = tint.slice(0, 3);
  const isWhite = color.every((channel) => channel === 255);
  const name = `${color} ${key}`;
  const image =
    loaded.get(name) ??
    load(key).then((plain) => (plain && !isWhite ? tinted(plain, tint) : plain));
  loaded.set(name, image);
  return image;
}
