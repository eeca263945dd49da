import type { Nodes } from 'mdast';

/** Captures the opening line and the YAML. */
export const FRONTMATTER = /^(---[ \t]*\n)((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;

/** A node and everything below it, in document order. */
export function descendants(root: Nodes): Nodes[] {
  const nodes: Nodes[] = [];
  const visit = (node: Nodes): void => {
    nodes.push(node);
    if ('children' in node) node.children.forEach(visit);
  };
  visit(root);
  return nodes;
}

export function spanOf(node: Nodes): { start: number; end: number } {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** What a reader sees: no emphasis marks, link targets or HTML. */
export function plainText(node: Nodes): string {
  if (node.type === 'html') return '';
  if (node.type === 'break') return '\n';
  if ('value' in node) return node.value;
  if (!('children' in node)) return '';
  const { children } = node;
  return children.length === 1 ? plainText(children[0] as Nodes) : children.map(plainText).join('');
}
