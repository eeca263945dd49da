# METADATA
# description: |
#   Checks a planned bundle against what the documents declare, before anything is written.
#   input.facts are the facts of the policy/* rules; input.policies has the data of each planned
#   policy by its name, and input.rules the planned inspection rules.
package agentlint.bundle

# METADATA
# entrypoint: true
violations contains violation(tool, "has no policy") if {
	some tool in input.facts.tools
	not input.policies[tool.policy]
}

violations contains violation(tool, "has no contract, yet its policy is open") if {
	some [tool, _] in open
	not tool.has_contract
}

violations contains violation(tool, "has a policy of a lower tier than it is declared with") if {
	some [tool, policy] in open
	not keeps_tier(tool, policy)
}

violations contains violation(tool, "requires approval, but its policy does not") if {
	some [tool, policy] in open
	needs_approval(tool)
	not policy.requires_approval
}

violations contains violation(tool, sprintf("has a policy that spares %s its review", [agent.id])) if {
	some [tool, policy] in open
	some agent in input.facts.agents
	agent.review_required
	agent.id in policy.allowed_agents
	not agent.id in policy.reviewed_agents
}

violations contains violation(tool, sprintf("is granted to the unknown agent %s", [id])) if {
	some [tool, policy] in open
	some id in policy.allowed_agents
	not id in agent_ids
}

violations contains {"message": sprintf("%s is given the unknown tool %s.", [id, tool])} if {
	some id, agent in input.policies.agents.agents
	some tool in agent.allowed_tools
	not tool in tool_ids
}

violations contains {"message": sprintf("A handoff refers to the unknown agent %s.", [id])} if {
	some from, targets in input.policies.handoffs.allowed_handoffs
	some id in array.concat([from], targets)
	not id in agent_ids
	not id in input.facts.parties
}

violations contains {"message": sprintf("The rule %s applies to the unknown agent %s.", [rule.id, id])} if {
	some rule in input.rules
	some id in rule.applies_to_agents
	not id in agent_ids
}

violation(tool, problem) := {"at": tool.at, "message": sprintf("%s %s.", [tool.id, problem])}

# The tools whose policy can allow a call.
open contains [tool, policy] if {
	some tool in input.facts.tools
	policy := input.policies[tool.policy]
	not policy.closed
}

agent_ids := object.keys(object.get(input.policies, ["agents", "agents"], {}))

tool_ids contains tool.id if some tool in input.facts.tools

keeps_tier(tool, policy) if {
	policy.permission_tier in {"T0", "T1", "T2", "T3", "T4", "T5"}
	policy.permission_tier >= tool.tier
}

needs_approval(tool) if tool.requires_approval

needs_approval(tool) if tool.tier in {"T4", "T5"}
