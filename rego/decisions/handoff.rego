# METADATA
# description: Decides a handoff, { from, to }.
package defenseclaw.lib.handoff

import data.defenseclaw.lib.verdict

decision(policy, request) := verdict.of([{
	"met": declared(policy, request),
	"otherwise": "from and to must be a handoff that the manifest declares.",
}])

default declared(_, _) := false

declared(policy, request) if request.to in policy.allowed_handoffs[request.from]
