# METADATA
# description: Counts the people who approved a request.
package defenseclaw.lib.approval

conditions(request, needed) := [
	{"met": well_formed(request), "otherwise": "approvals must be a list of names, and previewed true or false."},
	{"met": count(approvers(request)) >= needed, "otherwise": shortfall(needed)},
]

# "Ana" and "ana " are one person, and an agent cannot approve its own request.
approvers(request) := people - requester if {
	people := {person(name) | some name in request.approvals}
	requester := {name | name := person(request.agent_id)}
}

person(name) := lower(trim(name, " \t\r\n"))

default well_formed(_) := false

well_formed(request) if {
	is_boolean(object.get(request, "previewed", false))
	names := object.get(request, "approvals", [])
	is_array(names)
	every name in names {
		is_string(name)
		person(name) != ""
	}
}

shortfall(needed) := "approvals must name an approver." if needed <= 1

shortfall(needed) := concat(" ", ["approvals must name", format_int(needed, 10), "different approvers."]) if needed > 1
