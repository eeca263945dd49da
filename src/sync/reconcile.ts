import { groupBy } from '../core/collections.ts';
import type { Workspace } from '../core/workspace.ts';
import { isInSourceFolder } from '../sources/misplaced.ts';
import { type Content, contentOf, isSame } from './content.ts';
import { distinct } from './distinct.ts';
import { hashesOf, matchesHash } from './hashes.ts';
import { judge, type OutputVerdict } from './judge.ts';
import type { FoundPart } from './parts/define.ts';
import { formatOf } from './parts/formats.ts';
import type { RealPaths } from './real-paths.ts';
import { type Address, addressKey, type Claim, isInForce } from './record.ts';
import type { Wanted } from './wanted.ts';

/** One output that is planned, recorded or both. */
export interface Outcome extends OutputVerdict {
  address: Address;
  targets: readonly string[];
  sources: readonly string[];
  wanted?: Wanted;
  actual?: Content;
  /** Where `actual` starts in its file. */
  line: number;
  /** What the record said before. */
  claims: readonly Claim[];
  /** Git ignores its file, so each checkout has its own or none. */
  isLocal: boolean;
  /** Its file is local and was not rendered in this checkout, which is no drift. */
  isUnrendered: boolean;
}

/** Whether `--check` objects to an output. */
export function isDrift({ state, isUnrendered }: Outcome): boolean {
  return state !== 'current' && !isUnrendered;
}

export interface Claims {
  /** Those of the committed record. */
  claims: Claim[];
  /** Those on this checkout's ignored output. A pull changes the record but not that output. */
  localClaims: Claim[];
}

export interface Reconciled extends Claims {
  outcomes: Outcome[];
  /** The outputs that `isHeld` kept as they are. */
  held: Address[];
}

export interface ReconcileContext {
  /** The targets that this run speaks for. */
  targets: readonly string[];
  /** Whether a hand edit there may be replaced. */
  isForced(address: Address): boolean;
  /** Whether an output and its claims must stay as they are. */
  isHeld(address: Address, claims: readonly Claim[]): boolean;
  /** Whether a source exists but is not rendered, so that its original must not give way to it. */
  isDormant(source: string): boolean;
  isLocal(path: string): boolean;
  textOf(source: string): string;
}

/** What is at an address now. `recorded` and `planned` list our parts of its file. */
export function findOutput(
  workspace: Workspace,
  address: Address,
  recorded: readonly Address[] = [],
  planned: readonly Address[] = [],
): (Omit<FoundPart, 'content'> & { content: Content }) | undefined {
  const format = formatOf(address);
  if (format) return format.find(workspace.read(address.path) ?? '', address, { planned, recorded });
  const bytes = workspace.readBytes(address.path);
  return bytes && { content: contentOf(bytes), line: 1, endLine: Infinity };
}

/** The version is that of the run that last changed the output, so an upgrade alone changes nothing. */
function claimFor(wanted: Wanted, targets: string[], earlier: readonly Claim[], { textOf }: ReconcileContext): Claim {
  const { address, output, content } = wanted;
  const sources = distinct(wanted.sources);
  const rendered = earlier.filter((claim) => !claim.imported);
  const hashes = hashesOf({ address, content, sources }, rendered, textOf);
  const defaults = 'defaults' in output && output.defaults ? Object.keys(output.defaults) : undefined;
  return {
    targets: distinct(targets),
    sources,
    generator: 'agentgen',
    ...address,
    ...(defaults && { defaults }),
    ...(hashes.hash && { version: rendered.find(({ hash }) => hash === hashes.hash)?.version ?? VERSION }),
    ...hashes,
  };
}

/** Compares what is wanted with the disk and the record, and gives the claims that hold afterwards. */
export function reconcile(
  allWanted: ReadonlyMap<string, Wanted>,
  before: Claims,
  paths: RealPaths,
  scope: ReconcileContext,
): Reconciled {
  const { workspace } = paths;
  const realKey = ({ path, block, key, element }: Claim): string =>
    addressKey({ path: paths.of(path) ?? path, block, key, element });
  const recordedAt = groupBy(
    before.claims.filter((claim) => isInForce(claim, workspace)),
    realKey,
  );
  const localAt = groupBy(
    before.localClaims.filter(({ path }) => scope.isLocal(path)),
    realKey,
  );
  const inFile = groupBy([...before.claims, ...before.localClaims], ({ path }) => path);
  const plannedIn = groupBy(
    [...allWanted.values()].map(({ address }) => address),
    ({ path }) => path,
  );

  const examine = (address: Address, claims: Claim[], wanted?: Wanted, next?: Claim): Outcome => {
    const file = wanted?.output.kind === 'file' ? wanted.output : undefined;
    // Most files are as they should be, and where the workspace knows their hash they need not be read.
    const isText = typeof file?.content === 'string' && file.executable === undefined;
    const isAsWanted = isText && next?.hash !== undefined && workspace.hashOf?.(address.path)?.startsWith(next.hash);
    const found = isAsWanted
      ? { content: wanted?.content, line: 1, hasComments: undefined }
      : findOutput(workspace, address, inFile.get(address.path), plannedIn.get(address.path));
    const { content: actual, line = 1, hasComments } = found ?? {};
    const isCopy = file?.content instanceof Uint8Array;
    const planned = wanted && next && { content: wanted.content, hashes: next };
    let verdict = judge({ address, wanted: planned, actual, claims, hasComments, isCopy }, scope.isForced(address));
    const executable = file?.executable;
    if (verdict.action === 'none' && executable !== undefined && executable !== paths.entry(address.path)?.executable)
      verdict = { state: 'stale', action: 'update', backup: wanted && !isSame(wanted.content, actual ?? '') };
    const { targets = [], sources = [] } = wanted ?? claims[0] ?? {};
    const isLocal = scope.isLocal(address.path);
    const isUnrendered = isLocal && !paths.entry(address.path);
    return { address, targets, sources, wanted, actual, line, claims, isLocal, isUnrendered, ...verdict };
  };

  const isElsewhere = (target: string): boolean => !scope.targets.includes(target);
  const result: Reconciled = { outcomes: [], claims: [], localClaims: [], held: [] };
  for (const at of distinct([...allWanted.keys(), ...recordedAt.keys(), ...localAt.keys()])) {
    const wanted = allWanted.get(at);
    const recorded = recordedAt.get(at) ?? [];
    const local = localAt.get(at) ?? [];
    const claims = recorded.concat(local);
    const others = recorded
      .filter(({ targets }) => targets.some(isElsewhere))
      .flatMap(({ targets }) => targets.filter(isElsewhere));
    const address = wanted?.address ?? (claims[0] as Address);
    if (wanted?.isSource) continue;
    if (scope.isHeld(address, claims)) {
      result.claims.push(...recorded);
      result.localClaims.push(...local);
      if (wanted && !claims.some((claim) => matchesHash(claim, wanted.content))) result.held.push(address);
    } else if (wanted) {
      const next = claimFor(wanted, wanted.targets.concat(others), claims, scope);
      const outcome = examine(address, claims, wanted, next);
      result.outcomes.push(outcome);
      result.claims.push(next);
      if (outcome.isLocal) result.localClaims.push(next);
    } else if (others.length > 0) {
      const kept = recorded.map((claim) => ({ ...claim, targets: distinct(others) }));
      result.claims.push(
        ...new Map(kept.map((claim) => [JSON.stringify(claim.sections ?? claim.hash), claim])).values(),
      );
      result.localClaims.push(...local);
    } else if (recorded.some(({ imported, sources }) => imported && sources.some(scope.isDormant))) {
      result.claims.push(...recorded);
    } else {
      // A path that has become a link leads to a file that we never wrote, so nothing is removed through one.
      const direct = claims.find(({ path }) => paths.of(path) === path && !isInSourceFolder(path));
      if (!direct) continue;
      const { path, block, key, element } = direct;
      const outcome = examine({ path, block, key, element }, claims);
      if (outcome.actual !== undefined) result.outcomes.push(outcome);
    }
  }
  return result;
}
