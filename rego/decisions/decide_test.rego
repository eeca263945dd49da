package agentlint.decide_test

import data.agentlint.decide

allows(logic, policy, request) if {
	decide.decision.allow with input as {"logic": logic, "policy": policy, "request": request}
}

test_unknown_logic_denies if not allows("other", {}, {})

test_a_handoff_has_a_direction if {
	policy := {"allowed_handoffs": {"A": ["B"], "B": []}}
	allows("handoff", policy, {"from": "A", "to": "B"})
	not allows("handoff", policy, {"from": "B", "to": "A"})
	not allows("handoff", policy, {"from": "A"})
}

test_the_registry_knows_its_agents if {
	allows("registry", {"agents": {"A": {}}}, {"agent_id": "A"})
	not allows("registry", {"agents": {"A": {}}}, {"agent_id": "B"})
}

test_a_reviewed_agent_needs_an_approver if {
	policy := {"agent_ids": ["A"], "review_required": true}
	allows("review", policy, {"agent_id": "A", "approvals": ["ana"]})
	not allows("review", policy, {"agent_id": "A"})
}

test_a_checkpoint_must_be_declared_and_approved if {
	policy := {"checkpoints": ["release"]}
	allows("checkpoint", policy, {"checkpoint": "release", "approvals": ["ana"]})
	not allows("checkpoint", policy, {"checkpoint": "release"})
	not allows("checkpoint", policy, {"checkpoint": "other", "approvals": ["ana"]})
}

test_an_escalation_follows_its_outcome if {
	policy := {"escalations": {"A": {"outcome": "continue"}, "B": {"outcome": "approval"}, "C": {"outcome": "stop"}}}
	allows("escalation", policy, {"guardrail_id": "A"})
	not allows("escalation", policy, {"guardrail_id": "B"})
	allows("escalation", policy, {"guardrail_id": "B", "approvals": ["ana"]})
	not allows("escalation", policy, {"guardrail_id": "C", "approvals": ["ana"]})
}
