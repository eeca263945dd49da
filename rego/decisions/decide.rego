# METADATA
# description: |
#   The way into decisions.wasm. A bundle holds each policy's data in a file of its own; here it comes
#   with the request, so that one compiled module serves every project.
package agentlint.decide

import data.defenseclaw.lib

# METADATA
# entrypoint: true
default decision := {"allow": false, "reasons": ["The request cannot be decided."]}

decision := lib.tool.decision(input.policy, input.request) if input.logic == "tool"

decision := lib.handoff.decision(input.policy, input.request) if input.logic == "handoff"

decision := lib.egress.decision(input.policy, input.request) if input.logic == "egress"

decision := lib.registry.decision(input.policy, input.request) if input.logic == "registry"

decision := lib.review.decision(input.policy, input.request) if input.logic == "review"

decision := lib.checkpoint.decision(input.policy, input.request) if input.logic == "checkpoint"

decision := lib.escalation.decision(input.policy, input.request) if input.logic == "escalation"
