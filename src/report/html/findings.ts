import { groupBy } from '../../core/collections.ts';
import { type Finding, SEVERITIES } from '../../core/finding.ts';
import { compareText } from '../../core/text.ts';
import { frameFor, type LineSource } from '../code-frame.ts';
import { empty, html, type Markup } from './markup.ts';

/** More findings than this start folded, so that the rest of the page is in reach. */
const OPEN_UP_TO = 12;

function findingItem(finding: Finding, lineAt: LineSource): Markup {
  const frame = frameFor(finding, finding, lineAt);
  return html`<li>
    <code class="muted">${finding.file}:${finding.line}</code>
    <p>${finding.message}</p>
    ${frame && html`<pre>${frame.before}<mark>${frame.marked}</mark>${frame.after}</pre>`}
    ${finding.related?.map(({ file, line, message }) => html`<p class="muted"><code>${file}:${line}</code> ${message}</p>`)}
    <p class="hint">${finding.hint}</p>
  </li>`;
}

export function findingsSection(findings: readonly Finding[], lineAt: LineSource): Markup {
  if (findings.length === 0) return empty('No findings.');
  const gravestFirst = findings.toSorted(
    (a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) || compareText(a.rule, b.rule),
  );
  const groups = [...groupBy(gravestFirst, ({ severity, rule }) => `${severity} ${rule}`).values()].map((group) => {
    const { severity, rule } = group[0] as Finding;
    return html`<details ${findings.length <= OPEN_UP_TO && severity !== 'info' && 'open'}>
      <summary><span class="badge ${severity}">${severity}</span> <b>${rule}</b> <span class="muted">${group.length}</span></summary>
      <ul class="findings">${group.map((finding) => findingItem(finding, lineAt))}</ul>
    </details>`;
  });
  return html`${groups}`;
}
