/** For each character: its advance, then each ring as `x y x y ...`, in thousandths of the size. */
type Face = Record<string, [advance: number, ...rings: string[]] | undefined>;

export const regular: Face;
export const bold: Face;
