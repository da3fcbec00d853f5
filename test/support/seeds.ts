/** For a property test. `LEVELPORT_PATCH_SEEDS` asks for more. @param hard Seeds that once failed. */
export function seedsUpTo(count: number, hard: number[] = []): number[] {
  const length = Number(process.env.LEVELPORT_PATCH_SEEDS ?? count);
  return [...new Set([...Array.from({ length }, (_, index) => index + 1), ...hard])];
}
