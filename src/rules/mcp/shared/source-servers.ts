import type { Datum } from '../../../parse/datum.ts';
import type { Project } from '../../../project/project.ts';
import { itemsOf } from '../../../sources/items.ts';
import serverKind from '../../../sources/mcp.source.ts';
import { datumOf } from '../../../sources/mcp.ts';

/** The servers of each `.agentgen/mcp.json`. */
export function serversInSources(project: Project): Datum[] {
  return itemsOf(project, serverKind).map(datumOf);
}
