import { posix } from 'node:path';
import { groupBy, remembered } from '../../../core/collections.ts';
import { globMatcher } from '../../../parse/glob.ts';
import type { Project } from '../../../project/project.ts';
import adr from '../../dialects/adr.kind.ts';
import { definitionsOf, type Feature, featureOf, featuresNamedIn, featuresOf } from '../../dialects/features.ts';
import { CROSS_REFERENCE, SECTION_PREFIX } from '../../outline/declarations.ts';
import { type Document, isMarkdown, openDocument } from '../../outline/document.ts';
import { type Id, keyOf, plainNumber } from '../../outline/ids.ts';
import { type Item, isDeclared } from '../../outline/outline.ts';
import { isNumbered, type Numbered } from '../citation.ts';
import citationsReader from '../citations.reader.ts';
import { type Citing, noPart, type Resolution, resolved, unknown } from './resolution.ts';

function firstHit(documents: readonly Document[], locator: Numbered): Resolution | undefined {
  for (const document of documents) {
    const part = document.item(locator);
    if (part) return resolved(document.path, part);
  }
  return undefined;
}

/** Whether a document numbers things with this prefix. "SHA-256" and "P95" open lines too, but are no series. */
export function hasSeries(document: Document, prefix: string): boolean {
  const items = document.withPrefix(prefix);
  if (prefix === 'US' || prefix === 'REQ') return items.some(isDeclared);
  const opensSeries = ({ label }: Item): boolean => /-(?:[A-Z]?0\d|1(?:\.1)?$)|^N?FR/.test(label);
  return (items.length > 1 || items.some(isDeclared)) && items.some(opensSeries);
}

/** By dialect, the prefixes that any of its features has a series of. */
function learnPrefixes(project: Project): Set<string> {
  const learnt = featuresOf(project).flatMap((feature) =>
    definitionsOf(project, feature).flatMap((document) =>
      [...new Set(document.items.map(({ prefix }) => prefix))]
        .filter((prefix) => hasSeries(document, prefix))
        .map((prefix) => `${feature.dialect.id} ${prefix}`),
    ),
  );
  return new Set(learnt);
}

const namedByFile = (): Map<string, Feature[]> => new Map();

function featuresNamedBy(project: Project, file: string, own: Feature): Feature[] {
  return remembered(project.derive(namedByFile), file, () => featuresNamedIn(project, project.text(file) ?? '', own));
}

export function featuresNamedOnLine({ project, file, citation }: Citing): Feature[] {
  const own = featureOf(project, file);
  const line = project.lines(file)[citation.range.line - 1] ?? '';
  return own ? featuresNamedIn(project, line, own) : [];
}

const idsByFile = (): Map<string, Map<string, Numbered[]>> => new Map();

/**
 * The features whose ids a document may borrow: those that it names, and, if it uses a prefix more than once, those
 * that its feature's spec names. A task's tag is its own feature's unless its very line says otherwise.
 */
function lenders(citing: Citing, own: Feature, { prefix, number }: Numbered, definesPrefix: boolean): Feature[] {
  const { project, file, citation } = citing;
  if (citation.form === 'tag' && definesPrefix) return prefix === 'US' ? [] : featuresNamedOnLine(citing);
  const cited = remembered(project.derive(idsByFile), file, () => {
    const locators = project.facts(citationsReader, file)?.citations.map(({ locator }) => locator) ?? [];
    return groupBy(locators.filter(isNumbered), (locator) => locator.prefix);
  });
  const isHabit = cited.get(prefix)?.some((other) => other.number !== number);
  const naming = [file, ...(isHabit ? definitionsOf(project, own).map(({ path }) => path) : [])];
  return naming.flatMap((path) => featuresNamedBy(project, path, own));
}

const wholeNumber = ({ number }: Id): number => Number.parseInt(number, 10);

/** A sub-spec carries on the spec's series or has one of its own. A contract or a summary only repeats the spec's ids. */
function addsToSeries(annex: Document, specs: readonly Document[], locator: Numbered): boolean {
  const last = specs
    .flatMap((spec) => spec.withPrefix(locator.prefix))
    .reduce((max, item) => Math.max(max, wholeNumber(item)), 0);
  const added = annex.withPrefix(locator.prefix).filter((item) => isDeclared(item) && wholeNumber(item) > last);
  return last === 0 || wholeNumber(locator) <= last + 1 || new Set(added.map(wholeNumber)).size > 1;
}

/**
 * Whether a row defines its id, like a risk in a plan's own table. It does if it carries on the numbering, in a table
 * that no heading marks as a cross-reference. What the columns are called is not asked, so any language will do.
 */
function isDefinedByRow(annex: Document, specs: readonly Document[], row: Item): boolean {
  if (!row.isRow || CROSS_REFERENCE.test(annex.headingOver(row.range.line)?.text ?? '')) return false;
  const previous = { prefix: row.prefix, number: String(wholeNumber(row) - 1) };
  return previous.number === '0' || [annex, ...specs].some((each) => each.occurrences(previous).length > 0);
}

/** Ids that a feature declares outside its spec: in a sub-spec, or under a prefix that the spec does not use. */
function inAnnex(
  { project, file }: Citing,
  own: Feature,
  locator: Numbered,
  isSpecPrefix: boolean,
): Resolution | undefined {
  const restates = (path: string): boolean =>
    path.includes('/checklists/') || own.dialect.standardFiles?.test(posix.basename(path)) === true;
  for (const path of [file, ...own.files]) {
    const annex = isSpecPrefix && restates(path) ? undefined : openDocument(project, path);
    const [item] = annex?.occurrences(locator) ?? [];
    if (!annex || !item) continue;
    const specs = definitionsOf(project, own);
    const defines =
      isDeclared(item) || item.form === 'task'
        ? addsToSeries(annex, specs, locator)
        : !isSpecPrefix && isDefinedByRow(annex, specs, item);
    if (defines) return resolved(path, item);
  }
  return undefined;
}

const SPEC_TEMPLATE = '.specify/templates/spec-template.md';

/** Some teams put standing requirements into Spec Kit's template, and number each spec's own from there on. */
function inTemplate(project: Project, spec: Document, locator: Numbered): Resolution | undefined {
  const template = project.workspace.entry(SPEC_TEMPLATE) && openDocument(project, SPEC_TEMPLATE);
  if (!template) return undefined;
  const numbers = (document: Document): number[] =>
    document.withPrefix(locator.prefix).filter(isDeclared).map(wholeNumber);
  const last = numbers(template).at(-1) ?? 0;
  // The template may have grown since, but a spec that has merely lost its first id starts far below its end.
  const numbersOn = numbers(spec).every((number) => number > wholeNumber(locator) && number * 2 > last);
  return numbersOn ? firstHit([template], locator) : undefined;
}

const REQUIREMENTS = /(?:^|[/_.-])(?:requirements?|srs|prd|brd|roadmap|backlog)(?:[_.-][^/]*)?\.md$/i;

/** The requirements of the whole product, which belong to no feature. */
function productRequirements(project: Project): string[] {
  return project.files.filter((path) => REQUIREMENTS.test(path) && !featureOf(project, path));
}

/** An id of the product's requirements, where the citing file or its spec names that document. */
function inProductRequirements(
  { project, file }: Citing,
  specs: readonly Document[],
  locator: Numbered,
): Resolution | undefined {
  const texts = [project.text(file) ?? '', ...specs.map((spec) => spec.text())];
  for (const path of project.derive(productRequirements)) {
    // Every feature has a checklist called requirements.md, so that name alone says nothing.
    const name = path
      .split('/')
      .slice(path.endsWith('/requirements.md') ? -2 : -1)
      .join('/');
    const [item] =
      (texts.some((text) => text.includes(name)) && openDocument(project, path)?.occurrences(locator)) || [];
    // FR-15 of a PRD is not a spec's FR-015.
    if (item?.label.endsWith(`-${locator.digits}`)) return resolved(path, item);
  }
  return undefined;
}

/** By id, the documents that are named after one, or whose folder is: `LOG_026_retries.md`, `ZIP-003-import/spec.md`. */
function filesById(project: Project): Map<string, string[]> {
  const idOf = (path: string): string => {
    const [, prefix, digits] =
      /(?:^|\/)([A-Z]{2,8})[-_]?(\d{1,5})(?:[-_.][^/]*|(?:[-_][^/]*)?\/[^/]+)$/.exec(path) ?? [];
    return prefix && digits ? keyOf({ prefix, number: plainNumber(digits) }) : '';
  };
  return groupBy(project.files.filter(isMarkdown), idOf);
}

/** An id that names no document: looked up in the citing file's feature first, then in the features it names. */
export function resolveInFeature(citing: Citing, locator: Numbered): Resolution {
  const { project, file, citation } = citing;
  const own = featureOf(project, file);
  if (!own) return unknown('no-such-document');
  const { prefix } = locator;
  const specs = definitionsOf(project, own);
  const hit = firstHit(specs, locator);
  if (hit) return hit;

  const isStandard = own.dialect.prefixes?.includes(prefix) === true;
  const isNumberedByHand = (spec: Document): boolean =>
    prefix === 'REQ' &&
    citation.form !== 'id' &&
    (spec.headings.some(({ ordinal }) => ordinal) ||
      spec.withPrefix(SECTION_PREFIX).length > 0 ||
      spec.sections.length > 0);
  const home = specs.find((spec) => hasSeries(spec, prefix) || isNumberedByHand(spec));
  const annexed = inAnnex(citing, own, locator, isStandard || citation.form === 'tag');
  if (annexed) return annexed;
  if (!home && !project.derive(learnPrefixes).has(`${own.dialect.id} ${prefix}`)) return unknown('unknown-prefix');

  const specsOf = (features: readonly Feature[]): Document[] =>
    features.flatMap((each) => definitionsOf(project, each));
  const borrowed = firstHit(specsOf(lenders(citing, own, locator, home !== undefined)), locator);
  const inherited =
    borrowed ?? (home && inTemplate(project, home, locator)) ?? inProductRequirements(citing, specs, locator);
  if (inherited) return inherited;
  const [record] = isStandard ? [] : (project.derive(filesById).get(keyOf(locator)) ?? []);
  if (record) return resolved(record);
  if (home)
    return isStandard || citation.form === 'tag' || /[- ]|^US/.test(locator.written)
      ? noPart(home.path)
      : unknown('unknown-prefix');
  if (!isStandard) return unknown('other-feature');
  // A feature with no ids of this sort lives on other features', so only an id that nobody defines is a fault.
  const variant = specs.find((spec) => spec.items.some((item) => item.prefix.startsWith(`${prefix}-`)));
  const siblings = featuresOf(project).filter(({ dialect }) => dialect === own.dialect);
  return !variant && firstHit(specsOf(siblings), locator)
    ? unknown('other-feature')
    : noPart((variant ?? specs[0])?.path);
}

/** For each `citations.ids` template, the documents that define its ids. */
export function customDefinitions(project: Project): Map<string, Document[]> {
  const byTemplate = new Map<string, Document[]>();
  for (const { pattern, definedIn } of project.config.citations.ids) {
    const documents = project.files.filter(globMatcher(definedIn)).flatMap((path) => openDocument(project, path) ?? []);
    byTemplate.set(pattern, [...(byTemplate.get(pattern) ?? []), ...documents]);
  }
  return byTemplate;
}

const adrFiles = (project: Project): Map<string, { path: string; facts: { number: string } }[]> =>
  groupBy(project.all(adr), ({ facts }) => plainNumber(facts.number));

/** Some projects keep their decisions as headings of one document. */
const adrLogs = (project: Project): Document[] =>
  project.files
    .filter(
      (path) =>
        /(?:architecture|decision|adr)[^/]*\.md$/i.test(path) && /^#+ .{0,12}ADR/m.test(project.text(path) ?? ''),
    )
    .flatMap((path) => openDocument(project, path) ?? []);

/** `agentgen decisions add` keeps a superseded record as `_history/0003-v1.md`. */
const supersededAdrs = (project: Project): Map<string, string[]> =>
  groupBy(
    project.files.filter((path) => /\/_history\/\d+-[^/]*$/.test(path)),
    (path) => String(Number.parseInt(posix.basename(path), 10)),
  );

function resolveAdr(citing: Citing, locator: Numbered): Resolution {
  const { project, file } = citing;
  const records = project.derive(adrFiles);
  const record = records.get(locator.number)?.[0]?.path ?? project.derive(supersededAdrs).get(locator.number)?.[0];
  if (record) return resolved(record);
  const own = featureOf(project, file);
  const declared = (own && inAnnex(citing, own, locator, false)) ?? firstHit(project.derive(adrLogs), locator);
  // Another project's ADR gives itself away by the width of its number.
  const isOurs = project.all(adr).some(({ facts }) => facts.number.length === locator.digits.length);
  return declared ?? (isOurs ? noPart() : unknown('other-feature'));
}

export function resolveInProject(citing: Citing, locator: Numbered): Resolution {
  if (locator.prefix === 'ADR') return resolveAdr(citing, locator);
  const documents = citing.project.derive(customDefinitions).get(locator.prefix) ?? [];
  const declaring = documents.filter((document) => document.occurrences(locator).some(isDeclared));
  return (
    firstHit([...declaring, ...documents], locator) ?? noPart(documents.length === 1 ? documents[0]?.path : undefined)
  );
}
