import * as z from 'zod';

export const insideProject = z
  .string()
  .min(1)
  .transform((path) => path.replaceAll('\\', '/').replace(/^\.\/|\/$/g, ''))
  .refine((path) => !/^(\/|~|[a-z]:|$)|(^|\/)\.\.(\/|$)/i.test(path), 'expected a path inside the project');

const paths = z.strictObject({
  instructions: insideProject.optional().describe('The file that holds the block of always-on text.'),
  rules: insideProject.optional().describe('The folder for rule files.'),
  skills: insideProject.optional().describe('The folder for skills.'),
  agents: insideProject.optional().describe('The folder for subagents.'),
  mcp: insideProject.optional().describe('The file that MCP servers are merged into.'),
  output: insideProject.optional().describe('The folder of a target that is not a runtime.'),
});

export const generateKeys = {
  targets: z.array(z.string()).default([]).describe('What "agentgen render" renders, besides the recorded targets.'),
  generate: z
    .strictObject({
      paths: z.record(z.string(), paths).default({}).describe('By target: where its output goes instead.'),
      shareAgentsMd: z
        .boolean()
        .default(false)
        .describe('Writes always-on rules once, to AGENTS.md, for all the runtimes that read it.'),
      devinPaths: z.boolean().default(false).describe('Writes the windsurf target to .devin instead of .windsurf.'),
    })
    .prefault({})
    .describe('How output is laid out.'),
};
