import { eastAsianWidth } from 'get-east-asian-width';

/** The width of a text on a terminal. */
export function cells(text: string): number {
  const visible = [...text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, '')];
  return visible.reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

export function shortened(text: string, maxCells: number): string {
  if (cells(text) <= maxCells) return text;
  const characters = [...text].slice(0, maxCells - 1);
  while (cells(characters.join('')) >= maxCells) characters.pop();
  return `${characters.join('').trimEnd()}…`;
}

/** Lines up cells. Those whose index is in `right` are aligned right. Only the last may hold colour. */
export function columns(rows: readonly (readonly string[])[], right: readonly number[] = []): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, cells(row[column] ?? '')), 0),
  );
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(Math.max(0, (widths[column] ?? 0) - cells(cell)));
    return right.includes(column) ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
