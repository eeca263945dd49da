import { printable } from '../../core/text.ts';

/** Text that is already HTML. Anything else that goes into `html` is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function serialise(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.map(serialise).join('');
  if (content === false || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n\s+/g, '\n') + serialise(values[index])).join(''));
}

export function bar(used: number, max: number, tone: 'plain' | 'good' | 'bad' = 'plain'): Markup {
  const percent = max === 0 ? 0 : Math.min(100, Math.round((100 * used) / max));
  return html`<span class="bar ${tone}"><span style="width:${percent}%"></span></span>`;
}

export function empty(text: string): Markup {
  return html`<p class="muted">${text}</p>`;
}
