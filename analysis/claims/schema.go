package claims

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-json/jsontext"
	"github.com/goccy/go-json/v2"
)

type schema = map[string]any

// Schema returns the JSON Schema of a claims file, for editors.
func Schema() ([]byte, error) {
	root := schemaOf(reflect.TypeFor[File]())
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "Assay claims file"
	side := schema{"anyOf": []schema{{"type": "string"}, objectSchema(reflect.TypeFor[Side]())}}
	root["definitions"] = schema{"side": side}
	properties := root["properties"].(schema)
	properties["version"].(schema)["const"] = 1
	claim := properties["claims"].(schema)["items"].(schema)
	names := slices.Sorted(maps.Keys(kinds))
	claim["properties"].(schema)["kind"].(schema)["enum"] = names
	var rules []schema
	for _, name := range names {
		rules = append(rules, schema{
			"if":   schema{"properties": schema{"kind": schema{"const": name}}},
			"then": schema{"required": strings.Fields(kinds[name].requires)},
		})
	}
	claim["allOf"] = rules
	text, err := json.Marshal(root, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

func schemaOf(t reflect.Type) schema {
	switch {
	case t == reflect.TypeFor[Number]():
		return schema{"type": []string{"string", "number"}}
	case t == reflect.TypeFor[Total]():
		return schema{"anyOf": []schema{schemaOf(reflect.TypeFor[Number]()), objectSchema(t)}}
	case t == reflect.TypeFor[Side]():
		return schema{"allOf": []schema{{"$ref": "#/definitions/side"}}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		return schema{"type": "array", "items": schemaOf(t.Elem())}
	case reflect.Map:
		return schema{"type": "object", "additionalProperties": schemaOf(t.Elem())}
	case reflect.Struct:
		return objectSchema(t)
	case reflect.Bool:
		return schema{"type": "boolean"}
	case reflect.Int:
		return schema{"type": "integer", "minimum": 0}
	case reflect.Float64:
		return schema{"type": "number", "minimum": 0}
	}
	return schema{"type": "string"}
}

func objectSchema(t reflect.Type) schema {
	properties, required := schema{}, []string{}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if name == "" {
			continue
		}
		property := schemaOf(field.Type)
		if property["description"], properties[name] = field.Tag.Get("doc"), property; options == "" {
			required = append(required, name)
		}
	}
	return schema{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}
