# METADATA
# description: Checks the arguments of a call against the contract's input_schema.
package defenseclaw.lib.argument

condition(declared, request) := {
	"met": satisfied(declared, request),
	"otherwise": concat("", ["args.", concat(".", declared.path), " must be ", declared.expected, "."]),
}

default satisfied(_, _) := false

satisfied(declared, request) if {
	not declared.required
	is_set(value_of(declared, request))
}

satisfied(declared, request) if {
	value := value_of(declared, request)
	not is_set(value)
	fits(declared, value)
	every element in elements(value) {
		fits(object.get(declared, "items", {}), element)
	}
}

# JSON has no sets, so the empty set can stand for an argument that is absent.
value_of(declared, request) := object.get(request, array.concat(["args"], declared.path), set())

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

meets("min_size", wanted, value) if count(value) >= wanted

meets("max_size", wanted, value) if count(value) <= wanted

meets("pattern", wanted, value) if regex.match(wanted, value)

# Where the type admits null, limits apply to the other values only.
meets(keyword, _, null) if keyword in {"minimum", "maximum", "min_size", "max_size", "pattern"}
