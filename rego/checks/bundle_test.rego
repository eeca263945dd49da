package agentlint.bundle_test

import data.agentlint.bundle

plan := {
	"facts": {
		"tools": [{"id": "PAY", "policy": "pay", "at": 1, "has_contract": true, "tier": "T4", "requires_approval": false}],
		"agents": [{"id": "A", "review_required": true}],
		"parties": ["human"],
	},
	"policies": {
		"pay": {"permission_tier": "T4", "requires_approval": true, "allowed_agents": ["A"], "reviewed_agents": ["A"]},
		"agents": {"agents": {"A": {"allowed_tools": ["PAY"]}}},
		"handoffs": {"allowed_handoffs": {"A": ["human"]}},
	},
	"rules": [{"id": "GR", "applies_to_agents": ["A"]}],
}

messages(planned) := result if {
	result := {violation.message | some violation in bundle.violations} with input as planned
}

changed(path, value) := messages(json.patch(plan, [{"op": "replace", "path": path, "value": value}]))

test_a_faithful_plan_passes if messages(plan) == set()

test_every_tool_has_a_policy if messages(json.remove(plan, ["policies/pay"])) == {"PAY has no policy."}

test_a_tool_without_a_contract_is_closed if {
	changed("/facts/tools/0/has_contract", false) == {"PAY has no contract, yet its policy is open."}
}

test_no_approval_is_weakened if {
	changed("/policies/pay/permission_tier", "T3") == {"PAY has a policy of a lower tier than it is declared with."}
	changed("/policies/pay/requires_approval", false) == {"PAY requires approval, but its policy does not."}
	changed("/policies/pay/reviewed_agents", []) == {"PAY has a policy that spares A its review."}
}

test_every_reference_resolves if {
	changed("/policies/pay/allowed_agents", ["B"]) == {"PAY is granted to the unknown agent B."}
	changed("/policies/agents/agents/A/allowed_tools", ["X"]) == {"A is given the unknown tool X."}
	changed("/policies/handoffs/allowed_handoffs/A", ["B"]) == {"A handoff refers to the unknown agent B."}
	changed("/rules/0/applies_to_agents", ["B"]) == {"The rule GR applies to the unknown agent B."}
}
