import { counted, listSome, type Reporter } from '@levelport/core';

/** The files that a map wants and that are not there, for one message. */
export class Missing {
  readonly images = new Set<string>();
  readonly models = new Set<string>();
  readonly sounds = new Set<string>();

  /** Nothing stands in for a sound, so those alone are no warning. */
  reportTo(report: Reporter, file: string): void {
    const lacks = (what: string, names: string[], outcome = '') =>
      names.length > 0
        ? `${counted(names.length, what)} not found: ${listSome(names)}.${outcome}`
        : [];
    const sentences = [
      lacks('image', [...this.images], ' Plain colours stand in.'),
      lacks('model', [...this.models], ' For items, boxes stand in.'),
      lacks('sound', [...this.sounds]),
    ].flat();
    if (sentences.length === 0) return;
    report[this.images.size + this.models.size > 0 ? 'warn' : 'info'](
      'missing-art',
      sentences.join(' '),
      { file },
      "Most maps use their game's files. Give its folder, such as baseq3, with --assets.",
    );
  }
}
