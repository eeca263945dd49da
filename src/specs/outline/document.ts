import GithubSlugger from 'github-slugger';
import { groupBy, remembered } from '../../core/collections.ts';
import type { Project } from '../../project/project.ts';
import { SECTION_PREFIX } from './declarations.ts';
import { type Id, keyOf, parentNumber } from './ids.ts';
import outlineReader from './outline.reader.ts';
import { type Heading, holds, type Item, type Outline, type Part } from './outline.ts';
import { keywordsOf, squash } from './words.ts';

const FORM_RANK: Item['form'][] = ['heading', 'lead', 'task', 'numbered', 'mention', 'implied'];

/** Headings under which entries are cited by position, and the short ids that the same things go by. */
const SPELLED_OUT: Record<string, { heading: RegExp; synonyms: string[] }> = {
  RULE: { heading: /\brules?\b/i, synonyms: ['R', 'BR'] },
  QUESTION: { heading: /\bquestions?\b/i, synonyms: ['Q', 'OQ'] },
  ASSUMPTION: { heading: /\bassumptions?\b/i, synonyms: ['A'] },
  STEP: { heading: /./, synonyms: [] },
  REQ: { heading: /$^/, synonyms: ['R', 'FR'] },
};

/** `1.2.story.md` and `story-1-2-login.md`. */
const STORY_NUMBER = /(?:^|\/)(?:story[-_.]?)?(\d{1,3})[.-](\d{1,3})(?!\d)[^/]*$/i;

export function storyNumberOf(path: string): string | undefined {
  return STORY_NUMBER.exec(path)?.slice(1).map(Number).join('.');
}

/** "### A. Variables", "### Appendix A", "- (a) text" and "**A:** text". */
const LETTERED = /^\s*(?:#+ (?:\p{L}{2,12} )?|[-*+] |\| )?[*_(（]{0,3}([A-Za-z])(?:[.):：）、]| [—–|-]|$)/u;

/** A Markdown file as the target of citations: its outline, indexed. */
export class Document {
  /** One per id: the line that declares it rather than those that repeat it. */
  readonly items: Item[];
  readonly headings: Heading[];
  /** The headings that have a number. */
  readonly sections: Heading[];
  readonly #byKey: Map<string, Item[]>;
  readonly #byNumber: Map<string | undefined, Heading[]>;
  readonly #byOrdinal: Map<string | undefined, Heading[]>;
  readonly #keywords = new Map<Part | undefined, Set<string>>();
  #byPrefix?: Map<string, Item[]>;
  #byParent?: Map<string, Item[]>;
  #byName?: Map<string, Part>;
  #slugOf?: Map<Heading, string>;
  #slugs?: Map<string, Heading>;
  #byTitle?: Map<string, Heading[]>;
  #headingWords?: { heading: Heading; text: string[]; title: string[] }[];
  #lowerCase?: string;
  #squashed?: string;
  #spaced?: string;
  #lines?: string[];
  #sectionTitles?: string[];

  constructor(
    readonly path: string,
    readonly outline: Outline,
    readonly text: () => string,
  ) {
    this.headings = outline.headings;
    this.sections = this.headings.filter(({ number }) => number);
    const ranked = outline.items.toSorted((a, b) => FORM_RANK.indexOf(a.form) - FORM_RANK.indexOf(b.form));
    this.#byKey = groupBy(ranked, keyOf);
    this.items = outline.items.filter((item) => this.#byKey.get(keyOf(item))?.[0] === item);
    this.#byNumber = groupBy(this.headings, ({ number }) => number);
    this.#byOrdinal = groupBy(this.headings, ({ ordinal }) => ordinal);
  }

  get lines(): string[] {
    this.#lines ??= this.text().split('\n');
    return this.#lines;
  }

  /** The keywords in the title of each of the `sections`. */
  get sectionTitles(): string[] {
    this.#sectionTitles ??= this.sections.map(({ title }) => keywordsOf(title).join(' '));
    return this.#sectionTitles;
  }

  /** The headings by their anchors on GitHub, in order. */
  get slugs(): ReadonlyMap<string, Heading> {
    if (this.#slugs) return this.#slugs;
    const slugger = new GithubSlugger();
    this.#slugs = new Map(this.headings.map((heading) => [slugger.slug(heading.text), heading]));
    return this.#slugs;
  }

  slugOf(heading: Heading): string {
    this.#slugOf ??= new Map([...this.slugs].map(([slug, each]) => [each, slug]));
    return this.#slugOf.get(heading) ?? '';
  }

  /** The numbered sections with a title, in any spelling. */
  sectionsTitled(title: string): Heading[] {
    this.#byTitle ??= groupBy(this.sections, (heading) => squash(heading.title));
    return this.#byTitle.get(squash(title)) ?? [];
  }

  withPrefix(prefix: string): Item[] {
    this.#byPrefix ??= groupBy(this.items, (item) => item.prefix);
    return this.#byPrefix.get(prefix) ?? [];
  }

  /** Every line that opens with the id, the one that declares it first. */
  occurrences(id: Id): Item[] {
    return this.#byKey.get(keyOf(id)) ?? [];
  }

  /** 3.1 and 3.2 for requirement 3. */
  children(id: Id): Item[] {
    this.#byParent ??= groupBy(this.items, ({ prefix, number }) =>
      keyOf({ prefix, number: parentNumber(number) ?? '' }),
    );
    return this.#byParent.get(keyOf(id)) ?? [];
  }

  section(number: string): Part | undefined {
    const id = { prefix: SECTION_PREFIX, number };
    const own = this.#byNumber.get(number)?.[0] ?? this.occurrences(id)[0] ?? this.#byOrdinal.get(number)?.[0];
    if (own) return own;
    const subsections = (parent: string): Heading[] =>
      this.headings.filter((heading) => heading.number?.startsWith(`${parent}.`));
    const parent = parentNumber(number);
    if (parent === undefined) return subsections(number)[0] ?? this.children(id)[0];
    // Where a section has no numbered subsections, "6.2" is its second entry.
    const holder = this.#byNumber.get(parent)?.[0] ?? this.#byOrdinal.get(parent)?.[0];
    if (holder && /[a-z]$/.test(number)) return this.#lettered(holder, number.slice(-1));
    const position = Number(number.slice(parent.length + 1));
    return holder && subsections(parent).length === 0 && position <= holder.entries ? holder : subsections(number)[0];
  }

  /** "§4A": the subsection or entry "A." of section 4. Where nothing is lettered, A is the first entry. */
  #lettered(holder: Heading, letter: string): Part | undefined {
    const first = holder.range.line;
    const letters = this.lines.slice(first, holder.lastLine).map((line) => LETTERED.exec(line)?.[1]?.toLowerCase());
    const index = letters.indexOf(letter);
    if (index >= 0) return this.headingOver(first + index + 1);
    return !letters.includes('a') && letter.charCodeAt(0) - 'a'.charCodeAt(0) < holder.entries ? holder : undefined;
  }

  item(id: Id): Part | undefined {
    const own = this.occurrences(id)[0] ?? (id.prefix === 'AC' ? this.#criterionOfStory(id.number) : undefined);
    if (own) return own;
    const parent = { prefix: id.prefix, number: parentNumber(id.number) ?? '' };
    // FR-007 stands for FR-007a and FR-007b; "AC 3a" is a detail of AC 3 where no such details are numbered.
    const isDetail = /[a-z]$/.test(id.number) || this.children(parent).every(({ form }) => form === 'implied');
    const related = this.children(id)[0] ?? (isDetail ? this.#holderOf(parent, id) : undefined);
    return related ?? (this.withPrefix(id.prefix).length === 0 ? this.#underOtherName(id) : undefined);
  }

  /** In story 1.2, "AC 3" and "AC 1.2.3" are the same criterion. */
  #criterionOfStory(number: string): Item | undefined {
    const story = storyNumberOf(this.path);
    if (!story) return undefined;
    const other = number.startsWith(`${story}.`) ? number.slice(story.length + 1) : `${story}.${number}`;
    return this.occurrences({ prefix: 'AC', number: other })[0];
  }

  #holderOf(parent: Id, id: Id): Part | undefined {
    const written = this.occurrences({ prefix: SECTION_PREFIX, number: id.number })[0];
    const numberedByLine = this.children({ prefix: SECTION_PREFIX, number: parent.number }).length > 0;
    if (numberedByLine) return written;
    // However the entries under a heading are counted, there are no more of them than lines.
    const [holder] = this.occurrences(parent);
    const position = Number(id.number.slice(parent.number.length + 1));
    return holder?.form === 'heading' && position > holder.lastLine - holder.range.line ? undefined : holder;
  }

  #underOtherName({ prefix, number }: Id): Part | undefined {
    const { heading, synonyms = [] } = SPELLED_OUT[prefix] ?? {};
    const synonym = synonyms.find((other) => this.occurrences({ prefix: other, number }).length > 0);
    if (synonym) return this.item({ prefix: synonym, number });
    if (prefix === 'REQ') return this.section(number);
    const position = Number.parseInt(number, 10);
    return heading && this.headings.findLast(({ text, entries }) => entries >= position && heading.test(text));
  }

  /** The heading or item that goes by this name, in any spelling. */
  named(name: string): Part | undefined {
    // Of equal names the last one set wins, which is the first in the document.
    this.#byName ??= new Map(
      [
        ...[...this.slugs].flatMap(([slug, heading]) =>
          [heading.text, heading.title, slug].map((each): [string, Part] => [squash(each), heading]),
        ),
        ...this.items.flatMap((item) =>
          [item.label, item.label + item.title].map((each): [string, Part] => [squash(each), item]),
        ),
      ]
        .filter(([key]) => key !== '')
        .reverse(),
    );
    return this.#byName.get(squash(name));
  }

  /** The heading that has every word of the name, or whose whole title opens it. */
  resembling(name: string): Heading | undefined {
    const words = keywordsOf(name);
    const opensName = (title: string[]): boolean => title.length > 0 && title.every((word, at) => word === words[at]);
    this.#headingWords ??= this.headings.map((heading) => ({
      heading,
      text: keywordsOf(heading.text),
      title: keywordsOf(heading.title),
    }));
    return (
      this.#headingWords.find(({ text }) => words.length > 0 && words.every((word) => text.includes(word))) ??
      this.#headingWords.find(({ title, text }) => opensName(title) || opensName(text))
    )?.heading;
  }

  /** The words of one part, or of the whole document. */
  keywords(part?: Part): Set<string> {
    return remembered(this.#keywords, part, () => {
      const { lines } = this;
      return new Set(keywordsOf((part ? lines.slice(part.range.line - 1, part.lastLine) : lines).join('\n')));
    });
  }

  /** Whether a lower-case word is in the path or the text, if only as part of a longer one. "CI/CD" spells `cicd`. */
  spells(word: string): boolean {
    this.#lowerCase ??= `${this.path}\n${this.text().replaceAll('/', '')}`.toLowerCase();
    return this.#lowerCase.includes(word);
  }

  /** Whether the text is there, whatever its letter case, punctuation and links. */
  says(text: string): boolean {
    this.#squashed ??= [...new Set([this.text(), this.text().replace(/\]\([^()\s]*\)/g, '')])].map(squash).join(' ');
    return this.#squashed.includes(squash(text));
  }

  /** Whether the words are there, whole and in this order. Scripts without spaces have no whole words to look for. */
  mentions(name: string): boolean {
    this.#spaced ??= ` ${keywordsOf(this.text()).join(' ')} `;
    return this.#spaced.includes(` ${keywordsOf(name).join(' ')} `) || (/\p{Lo}/u.test(name) && this.says(name));
  }

  /** The innermost heading above a line. */
  headingOver(line: number): Heading | undefined {
    return this.headings.findLast((heading) => holds(heading, line));
  }
}

export function hasAll(known: ReadonlySet<string>, words: readonly string[]): boolean {
  return words.every((word) => known.has(word));
}

export function isMarkdown(path: string): boolean {
  return /\.(?:md|mdc|markdown)$/i.test(path);
}

const opened = (): Map<string, Document | undefined> => new Map();

/** Undefined for a file that is absent, is not Markdown or cannot be read. */
export function openDocument(project: Project, path: string): Document | undefined {
  return remembered(project.derive(opened), path, () => {
    const outline = isMarkdown(path) ? project.facts(outlineReader, path) : undefined;
    return outline && new Document(path, outline, () => project.text(path) ?? '');
  });
}
