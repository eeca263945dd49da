import { checkSystems } from '../../systems/policy/checks/run.ts';
import defer * as checks from '../../systems/policy/destinations.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/invalid-sink',
  severity: 'error',
  summary: "DefenseClaw would refuse an audit sink of the manifest's `observability`, or send its records unredacted.",
  explanation:
    'One refused destination makes DefenseClaw refuse its whole configuration, so the sink is left out of the ' +
    'bundle. An address that only needs another form, such as `localhost:4318`, is converted. A sink that is ' +
    'named without an address is a TODO of the bundle, and no finding.',
  links: ['https://github.com/cisco-ai-defense/defenseclaw/blob/db1172fc2/cli/defenseclaw/observability/v8_config.py'],
  check: ({ project }) => checkSystems(project, (system) => checks.invalidSinks(system)),
});
