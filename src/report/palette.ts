const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39], cyan: [36, 39] };

export type Palette = Record<keyof typeof CODES, (text: string) => string>;

export function palette(coloured: boolean): Palette {
  const styles = Object.entries(CODES).map(([name, [on, off]]) => [
    name,
    (text: string): string => (coloured ? `\u001B[${on}m${text}\u001B[${off}m` : text),
  ]);
  return Object.fromEntries(styles);
}
