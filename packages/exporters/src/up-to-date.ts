import type { LevelData, Reporter } from '@levelport/core';
import { validateLevel } from '@levelport/core/validate';

/**
 * The level, validated. Of one that a program has edited, a copy in which the rules of play, and all
 * else that its game works out, follow the edit.
 */
export async function upToDate(data: LevelData, report: Reporter): Promise<LevelData> {
  if (data.level === data.blobs.unedited) return data;
  validateLevel(data.level, data.blobs, {});
  const { review } = data.blobs;
  if (!review) return data;
  const edited = JSON.stringify(data.level);
  if (edited === review.reviewed) return data;

  // Unlike a clone, this parts the objects that a program has put in two places.
  const copy: LevelData = { level: JSON.parse(edited), blobs: data.blobs.fork() };
  const { level, blobs } = copy;
  await review.run(copy, JSON.parse(review.reviewed), report);
  for (const [key, image] of Object.entries(blobs.images())) {
    if (!data.blobs.has(key)) level.images[key] = image;
  }
  blobs.review = { ...review, reviewed: JSON.stringify(level) };
  return copy;
}
