# METADATA
# description: Checks the arguments of a call against the contract's input_schema.
package defenseclaw.lib.argument

condition(declared, request) := {
	"met": satisfied(declared, request),
	"otherwise": concat("", ["args.", field_name(declared.path), " must be ", declared.expected, "."]),
}

field_name(path) := replace(concat(".", path), ".[]", "[]")

default satisfied(_, _) := false

satisfied(declared, request) if {
	last := count(declared.path) - 1
	every owner in owners(array.slice(declared.path, 0, last), object.get(request, "args", {})) {
		# JSON has no sets, so the empty set can stand for an argument that is absent.
		admits(declared, object.get(owner, declared.path[last], set()))
	}
}

# The objects at a path, in which "[]" stands for each item of a list. Whether there must be any is the parent's rule.
owners(path, args) := [args] if count(path) == 0

owners(path, args) := found if {
	count(path) > 0
	found := [value |
		walk(args, [steps, value])
		is_object(value)
		path == [step_name(step) | some step in steps]
	]
}

step_name(step) := "[]" if is_number(step)

step_name(step) := step if is_string(step)

admits(declared, value) if {
	is_set(value)
	not declared.required
}

admits(declared, value) if {
	not is_set(value)
	fits(declared, value)
	every element in elements(value) {
		fits(object.get(declared, "items", {}), element)
	}
}

elements(value) := value if is_array(value)

elements(value) := [] if not is_array(value)

fits(shape, value) if {
	every keyword in object.keys(shape) - {"path", "required", "expected", "items"} {
		meets(keyword, shape[keyword], value)
	}
}

meets("types", wanted, value) if type_name(value) in wanted

# Past 2^53 JSON readers round a number, and opa and its wasm round differently.
meets("types", wanted, value) if {
	"integer" in wanted
	is_number(value)
	abs(value) < 9007199254740992
	value == floor(value)
}

meets("choices", wanted, value) if value in wanted

meets("minimum", wanted, value) if {
	is_number(value)
	value >= wanted
}

meets("maximum", wanted, value) if {
	is_number(value)
	value <= wanted
}

meets("above", wanted, value) if {
	is_number(value)
	value > wanted
}

meets("below", wanted, value) if {
	is_number(value)
	value < wanted
}

meets("min_size", wanted, value) if count(value) >= wanted

meets("max_size", wanted, value) if count(value) <= wanted

meets("pattern", wanted, value) if regex.match(wanted, value)

# Where the type admits null, limits apply to the other values only.
meets(keyword, _, null) if keyword in {"minimum", "maximum", "above", "below", "min_size", "max_size", "pattern"}
