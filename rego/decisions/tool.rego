# METADATA
# description: Decides a tool call, { agent_id, action, args, approvals, previewed }.
package defenseclaw.lib.tool

import data.defenseclaw.lib.approval
import data.defenseclaw.lib.argument
import data.defenseclaw.lib.verdict

decision(policy, _) := {"allow": false, "reasons": [policy.closed]} if policy.closed

decision(policy, request) := verdict.of(array.concat(call, approvals)) if {
	not policy.closed
	arguments := [argument.condition(declared, request) | some declared in policy.arguments]
	call := array.concat(call_conditions(policy, request), arguments)
	approvals := approval.conditions(request, approvers_needed(policy, request))
}

call_conditions(policy, request) := [
	{
		"met": verdict.names_one_of(request, "agent_id", policy.allowed_agents),
		"otherwise": concat("", ["agent_id must be granted this tool: ", verdict.listed(policy.allowed_agents), "."]),
	},
	{"met": action_allowed(policy, request), "otherwise": action_reason(policy, request)},
	{"met": has_arguments(request), "otherwise": "args must be an object."},
]

default action_allowed(_, _) := false

action_allowed(policy, request) if {
	action_listed(policy, request.action)
	not forbidden(policy, request)
}

action_listed(policy, action) if action in policy.allowed_actions

# agent-builder-studio's contracts have no actions to list.
action_listed(policy, action) if {
	policy.any_action
	is_string(action)
}

forbidden(policy, request) if lower(request.action) in {lower(action) | some action in policy.forbidden_actions}

action_reason(policy, request) := "action is forbidden." if {
	forbidden(policy, request)
} else := "action must be text." if {
	policy.any_action
} else := concat("", ["action must be allowed: ", verdict.listed(policy.allowed_actions), "."])

default has_arguments(_) := false

has_arguments(request) if is_object(request.args)

approvers_needed(policy, request) := max([
	tier_approvers(policy.permission_tier, request),
	gate_approvers(policy, request),
	policy.min_approvers,
])

tier_approvers(tier, _) := 0 if tier in {"T0", "T1", "T2"}

tier_approvers("T3", request) := 0 if previewed(request)

tier_approvers("T3", request) := 1 if not previewed(request)

tier_approvers("T4", _) := 1

tier_approvers("T5", _) := 2

previewed(request) if request.previewed == true

default gate_approvers(_, _) := 0

gate_approvers(policy, _) := 1 if policy.requires_approval

gate_approvers(policy, request) := 1 if request.agent_id in policy.reviewed_agents
