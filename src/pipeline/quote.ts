/** A block quote. No heading, open fence or open comment inside it reaches the document around it. */
export function quoted(markdown: string): string {
  return markdown
    .split('\n')
    .map((line) => (line ? `> ${line}` : '>'))
    .join('\n');
}
