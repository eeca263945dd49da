# METADATA
# description: Decides an outbound request, { destination }.
package defenseclaw.lib.egress

import data.defenseclaw.lib.verdict

# "https://user@pay.example.com:8443/v1". A URL that parsers could read in two ways, such as one
# with a backslash or an escape in its host, does not match.
url_pattern := concat("", [
	`^[A-Za-z][A-Za-z0-9+.-]*://`,
	`(?:[A-Za-z0-9._~%!$&'()*+,;=:-]*@)?`,
	`([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])`,
	`(?::[0-9]*)?(?:[/?#].*)?$`,
])

decision(policy, request) := verdict.of([{
	"met": declared(policy, request),
	"otherwise": concat("", [
		"destination must be a URL on a declared host: ",
		verdict.listed(policy.allowed_destinations), ".",
	]),
}])

default declared(_, _) := false

declared(policy, request) if {
	[[_, host]] := regex.find_all_string_submatch_n(url_pattern, request.destination, 1)
	lower(host) in policy.allowed_destinations
}
