# METADATA
# description: |
#   Every policy is a list of conditions that must each be met. A condition says what has to be true,
#   never what must be absent, so a request with a missing or mistyped field meets none by accident.
package defenseclaw.lib.verdict

of(conditions) := {"allow": count(reasons) == 0, "reasons": reasons} if {
	reasons := [condition.otherwise |
		some condition in conditions
		not condition.met
	]
}

default names_one_of(_, _, _) := false

# The request's field is one of the names.
names_one_of(request, field, names) if request[field] in names

listed(names) := "(none)" if count(names) == 0

listed(names) := concat(", ", sort(names)) if count(names) > 0
