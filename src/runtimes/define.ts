export type RuntimeId = 'claude' | 'cursor' | 'codex' | 'vscode' | 'windsurf' | 'gemini' | 'kiro' | 'cline' | 'generic';

/** When a scoped rule loads: at launch, with a matching file, when the model asks for it, or when the user does. */
export type Activation = 'always' | 'globs' | 'model' | 'manual';

interface Sourced {
  /** The vendor's page. */
  source: string;
  /** What that page does not confirm. A finding that rests on one of these is at most info. */
  unverified?: readonly string[];
}

export interface Instructions extends Sourced {
  /** The file that holds generated always-on rules. Absent where those are rule files. */
  main?: string;
  /** What it reads in the project root, in order. */
  files: readonly string[];
  /** What it reads in each folder on the way down to the file it works on. */
  nested: readonly string[];
  /** Read in the root and below, but only if none of `files` or `nested` is in that folder or above. */
  fallback?: readonly string[];
  /** Of the files in one folder, it reads only the first that exists. */
  firstOnly?: boolean;
  /** Where people put the main file in vain. */
  neverRead?: readonly string[];
  /** Set if it expands `@path`. */
  imports?: { maxHops: number };
  /** Block-level HTML comments never reach the model. */
  stripsComments?: boolean;
  /** All files from the root down share this many bytes; the rest is cut. */
  maxChainBytes?: number;
  /** The length of one file that the vendor advises to stay below. */
  advisedLines?: number;
  /** The project settings that change the above, as paths into `file`. */
  settings?: {
    file: string;
    files?: readonly string[];
    moreFiles?: readonly string[];
    maxBytes?: readonly string[];
    excludes?: readonly string[];
  };
}

export interface ScopedRules extends Sourced {
  /** Where generated rules go. */
  folder: string;
  /** Every folder that it owns. */
  folders: readonly string[];
  /** Folders in those that hold something other than rules. */
  except?: readonly string[];
  /** Other runtimes' rule folders that it reads too. */
  alsoReads?: readonly string[];
  /** The first is the one to write. A file with none of them is ignored. */
  suffixes: readonly [string, ...string[]];
  /** `lines`: each line is `key: text`, so `globs: *.ts` is fine although it is not YAML. */
  frontmatter: 'yaml' | 'lines';
  globsKey: string;
  /** How to write several globs: a YAML list, `a,b` or `"a,b"`. Expand braces before joining with commas. */
  globStyle: 'list' | 'bare-commas' | 'quoted-commas';
  /** The key that says when a rule loads, and its value for each activation. */
  mode?: { key: string; values: Readonly<Record<Activation, string | boolean>> };
  /** Those it can express. Without `mode`, `always` is no globs if that is the default, and otherwise the glob `**`. */
  activations: readonly Activation[];
  /** What a rule with no frontmatter does; absent if the vendor does not say. */
  byDefault?: Activation;
  /** An empty list of globs turns the rule off. */
  emptyListIsNever?: boolean;
  /** How many patterns the braces of one rule may expand to. */
  maxPatterns?: number;
  /** A rule can pull in a file with `#[[file:path]]`. */
  fileReferences?: boolean;
  /** The keys that a `model` rule must have. */
  modelKeys?: readonly string[];
  /** Every key that it reads. */
  keys: readonly string[];
  maxCharacters?: number;
  /** The length of one rule that the vendor advises to stay below. */
  advisedLines?: number;
}

export interface SkillFormat extends Sourced {
  /** Who objects, for messages. */
  name: string;
  required: readonly string[];
  keys: readonly string[];
  /** The keys that take one of a few words. */
  values?: Readonly<Record<string, readonly string[]>>;
  /** `name` must follow the specification's pattern and equal the folder's name. */
  strictName: boolean;
  /** The texts of `keys` together may have `max` characters; past that the skill is invalid, or the text is cut. */
  description?: { keys: readonly string[]; max: number; over: 'invalid' | 'cut' };
}

export interface Skills {
  /** Where generated skills go. */
  folder: string;
  /** Skills in these folders are judged by `format`. */
  owns: readonly string[];
  /** Every folder that it finds skills in. */
  reads: readonly string[];
  /** It also finds `GROUP/NAME/SKILL.md`. */
  recursive?: boolean;
  format: SkillFormat;
}

export interface Subagents extends Sourced {
  folder: string;
  /** Other runtimes' folders that it reads too. */
  alsoReads?: readonly string[];
  /** Follows the name, to make the path in `folder`. The first is the one to write. */
  suffixes: readonly [string, ...string[]];
  format: 'markdown' | 'toml' | 'json' | 'yaml';
  /** The key that holds the prompt, where it is not a Markdown body. */
  promptKey?: string;
  required: readonly string[];
  /** A settings file can name and describe one under `table`, with `pathKey` leading to a file that needs no keys. */
  declaredIn?: { file: string; table: string; pathKey: string };
  keys: readonly string[];
  /** The keys that take one of a few words. */
  values?: Readonly<Record<string, readonly string[]>>;
  /** Short names for models. Any full model id is valid too. */
  models?: readonly string[];
  /** Names that it refuses, and the words for them. */
  badName?: { pattern: RegExp; description: string };
  maxCharacters?: number;
}

/** Prompts that the user runs by name: the forerunners of skills. */
export interface Commands extends Sourced {
  folders: readonly string[];
  suffix: string;
  frontmatter: 'yaml' | 'lines';
  maxCharacters?: number;
}

export interface Mcp extends Sourced {
  file: string;
  format: 'json' | 'jsonc' | 'toml';
  /** The top-level key that maps names to servers. */
  key: string;
  /** The file holds other settings as well. */
  shared?: boolean;
  /** The keys that can hold a remote server's address. The first is for streaming HTTP. */
  urlKeys: readonly [string, ...string[]];
  headersKey: string;
  /** The values of `type`, where it has that key. */
  types?: readonly string[];
  /** A server with a `url` and no `type` does not load. */
  urlNeedsType?: boolean;
  /** How a value names the environment variable NAME, where it can. */
  variable?: string;
  /** Where people put the file in vain. */
  neverRead?: readonly string[];
}

export interface Hooks extends Sourced {
  /** Where generated hooks go. */
  file: string;
  /** Globs of every file that it reads hooks from. They are under the key `hooks`. */
  files: readonly string[];
  /** `nested`: event, list of `{matcher, hooks: [handler]}`. `flat`: event, list of handlers. */
  shape: 'nested' | 'flat';
  /** The value of the top-level `version`, where one is needed. */
  version?: number;
  events: readonly string[];
  /** The events whose matcher is tested against a tool's name. */
  toolEvents: readonly string[];
  /** What the matcher of some other events is tested against. */
  matcherValues?: Readonly<Record<string, readonly string[]>>;
  /** The event that can stop a tool call, and the name of the shell tool in it. */
  gate: { event: string; shellTool?: string };
  handlerTypes: readonly string[];
  timeoutUnit: 'seconds' | 'milliseconds';
  /** The variable that holds the project root while a hook runs. */
  rootVariable?: string;
  /** Where people put the file in vain. */
  neverRead?: readonly string[];
}

/** What one agent runtime loads from a project. Paths are relative to the root. An absent part is not supported. */
export interface Runtime {
  id: RuntimeId;
  /** As its vendor writes it. */
  name: string;
  /** Files and folders whose presence shows that a project uses it. */
  signs: readonly string[];
  instructions: Instructions;
  rules?: ScopedRules;
  skills?: Skills;
  subagents?: Subagents;
  commands?: Commands;
  mcp?: Mcp;
  hooks?: Hooks;
  /** Its built-in tools. The list goes stale, so a name outside it proves nothing. */
  tools?: readonly string[];
}
