"""With a YAML file alone, print it as JSON. With the name of one of its schemas and a JSON file
too, fail unless that file conforms."""

import json
import sys

import jsonschema
import yaml


def main(description_file: str, schema_name: str = "", instance_file: str = "") -> None:
    with open(description_file) as source:
        description = yaml.safe_load(source)
    if not schema_name:
        json.dump(description, sys.stdout)
        return
    schema = {"$ref": f"#/components/schemas/{schema_name}"}
    validator = jsonschema.Draft202012Validator(description | schema)
    with open(instance_file) as source:
        validator.validate(json.load(source))


if __name__ == "__main__":
    main(*sys.argv[1:])
