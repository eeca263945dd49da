package defenseclaw.lib.argument_test

import data.defenseclaw.lib.argument

fits(shape, value) if {
	argument.satisfied(object.union({"path": ["x"], "required": true}, shape), {"args": {"x": value}})
}

test_types if {
	fits({"types": ["integer"]}, 2)
	not fits({"types": ["integer"]}, 2.5)
	not fits({"types": ["integer"]}, 1e+21)
	not fits({"types": ["number"]}, "2")
	fits({"types": ["boolean"]}, false)
	fits({"types": ["string", "null"], "min_size": 1}, null)
	not fits({"types": ["string"]}, null)
}

test_choices if {
	fits({"choices": ["a", 1]}, 1)
	not fits({"choices": ["a", 1]}, "b")
}

test_limits if {
	fits({"minimum": 1, "maximum": 3}, 3)
	not fits({"minimum": 1}, "9")
	not fits({"above": 0}, 0)
	fits({"above": 0, "below": 1}, 0.5)
	not fits({"max_size": 2}, "abc")
	not fits({"pattern": "^L[0-9]$"}, "M1")
}

test_items if {
	fits({"items": {"types": ["string"]}}, ["a"])
	not fits({"items": {"types": ["string"]}}, ["a", 1])
}

test_fields_of_each_item if {
	declared := {"path": ["x", "[]", "y"], "required": true, "types": ["string"]}
	argument.satisfied(declared, {"args": {"x": [{"y": "a"}, {"y": "b"}]}})
	not argument.satisfied(declared, {"args": {"x": [{"y": "a"}, {"y": 1}]}})
	not argument.satisfied(declared, {"args": {"x": [{}]}})
}

test_only_an_optional_argument_may_be_absent if {
	argument.satisfied({"path": ["x", "y"], "required": false}, {"args": {}})
	not argument.satisfied({"path": ["x", "y"], "required": true}, {"args": {"x": {}}})
	not fits({"required": false, "types": ["string"]}, 1)
}
