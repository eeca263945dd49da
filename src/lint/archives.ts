/** `archive`, `_archived`, `claude-archives` and `.claude.bak`, but not a feature such as `003-db-backup`. */
const ARCHIVE =
  /^[._]*(?:archived?|archives|(?:claude|cursor|kiro|bmad|agents?|specs?|docs?|stories)[\w-]{0,12}[-_.](?:archive[sd]?|backups?|bak|old))(?:[-_.]\d[\w.-]*)?$/i;
const BACKUP = /^[._]*backups?(?:[-_.]\d[\w.-]*)?$/i;
/** A folder in one of these is named after what it does. */
const HOLDS_NAMED_PARTS = /^(?:skills|plugins|packages|apps|services|crates|src|internal|pkg|cmd|lib)$/;

/**
 * Whether a file lies in a folder that is kept for the record, so that nobody would mend it. Below a runtime's own
 * folder, as in `.claude/agents/archive/`, no name keeps a file from being loaded.
 */
export function isArchived(file: string): boolean {
  if (!/archive|backup|bak|old/i.test(file)) return false;
  const folders = file.split('/').slice(0, -1);
  return folders.some((folder, index) => {
    const above = folders.slice(0, index);
    if (HOLDS_NAMED_PARTS.test(above.at(-1) ?? '')) return false;
    if (above.some((each) => each.startsWith('.')) && !above.some((each) => /^(?:specs|features)$/.test(each)))
      return false;
    const holdsCopy = folders.slice(index + 1).some((each) => each.startsWith('.'));
    return ARCHIVE.test(folder) || (holdsCopy && BACKUP.test(folder));
  });
}

/** "> **⚠️ ARCHIVED — kept for reference**" in the first three lines. */
const BANNER = /^(?:.{0,200}\n){0,2}[^\p{L}\n]{0,20}ARCHIVED\b[*_ ]{0,3}(?:[\p{Pd}:.!(\n]|$)/u;

/** Whether a document opens by saying that it is kept for the record. */
export function saysArchived(text: string): boolean {
  return text.slice(0, 1000).includes('ARCHIVED') && BANNER.test(text);
}
