# METADATA
# description: Decides whether an agent is part of the system, { agent_id }.
package defenseclaw.lib.registry

import data.defenseclaw.lib.verdict

decision(policy, request) := verdict.of([{
	"met": verdict.names_one_of(request, "agent_id", object.keys(policy.agents)),
	"otherwise": "agent_id must be an agent of the manifest.",
}])
