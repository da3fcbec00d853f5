export interface GalleryCard {
  id: string;
  title: string;
  game: string;
  source: string;
  /** The files of each format, from the gallery's folder. */
  exports: Record<string, string[]>;
  faults: { severity: 'warning' | 'error'; text: string }[];
}

export function galleryPage(_cards: readonly GalleryCard[]): string {
  throw new Error('Not written yet.');
}
