package defenseclaw.lib.egress_test

import data.defenseclaw.lib.egress

policy := {"allowed_destinations": ["pay.example.com"]}

answer(destination) := egress.decision(policy, {"destination": destination}).allow

test_allows_the_declared_host if {
	every destination in ["https://pay.example.com", "HTTPS://Pay.Example.com:8443/a?b", "https://me@pay.example.com#x"] {
		answer(destination)
	}
}

test_denies_what_only_looks_like_it if {
	every destination in [
		"https://pay.example.com.other.example/",
		"https://sub.pay.example.com/",
		"https://pay.example.com@other.example/",
		"https://other.example/@pay.example.com",
		"https://other.example\\@pay.example.com/",
		"https://other.example#@pay.example.com/",
		"https://pay.example.com\n",
		"pay.example.com",
		["https://pay.example.com"],
	] {
		answer(destination) == false
	}
}
