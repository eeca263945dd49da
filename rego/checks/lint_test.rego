package agentlint.lint_test

import data.agentlint.lint

tool := {
	"name": "renew",
	"has_contract": true,
	"dialect": "agent-builder",
	"tier": "T1",
	"tier_meaning": "",
	"requires_approval": false,
	"callers": ["C"],
	"auth_scope": null,
	"side_effects": [],
	"preview_fields": [],
	"rollback": null,
	"audit_fields": [],
	"places": {"tier": 1, "requires_approval": 2, "auth_scope": 3, "side_effects": 4},
}

findings(changes, agents) := result if {
	result := lint.findings with input as {"tools": [object.union(tool, changes)], "agents": agents}
}

rules(changes) := {finding.rule | some finding in findings(changes, [])}

test_a_plain_read_is_fine if rules({}) == set()

test_high_tiers_need_approval if {
	rules({"tier": "T4"}) == {"policy/missing-approval"}
	rules({"tier": "T5", "requires_approval": true}) == set()
	rules({"tier": "T5", "has_contract": false}) == set()
}

test_t3_needs_a_preview_or_a_rollback if {
	rules({"tier": "T3"}) == {"policy/no-preview-or-rollback"}
	rules({"tier": "T3", "rollback": "undo"}) == set()
	rules({"tier": "T3", "dialect": "studio"}) == set()
}

test_side_effects_need_audit_fields if {
	rules({"side_effects": ["writes"]}) == {"policy/unaudited-side-effects"}
	rules({"side_effects": ["writes"], "audit_fields": ["agent_id"]}) == set()
}

test_ambient_credentials if {
	every scope in ["ambient", "Ambient agent credentials", "no token; uses ambient_credentials"] {
		lint.is_ambient(scope)
	}
	every scope in ["no ambient credentials", "non-ambient token", "ambient light sensor key"] {
		not lint.is_ambient(scope)
	}
}

test_handoffs_are_followed_to_their_end if {
	handoffs := {"A": ["B"], "B": ["C"], "C": ["D"], "D": []}
	agents := [{"id": id, "handoffs": to, "places": {"handoffs": 1}} | some id, to in handoffs]
	{finding.route.from | some finding in findings({"tier": "T5"}, agents)} == {"A", "B"}
}
