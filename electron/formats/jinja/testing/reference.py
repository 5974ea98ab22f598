"""Renders the cases on standard input with Jinja2, and reads the output with PyYAML when asked."""

import json
import sys

import jinja2
import yaml


def answer(environment: jinja2.Environment, source: str, context: str, as_yaml: bool) -> dict[str, object]:
    try:
        text = environment.from_string(source).render(json.loads(context))
        return {"result": yaml.safe_load(text) if as_yaml else text}
    except Exception as error:
        return {"error": repr(error)}


request = json.load(sys.stdin)
stock = jinja2.Environment(loader=jinja2.DictLoader(request["files"]))
answers = [answer(stock, case["source"], request["context"], case["yaml"]) for case in request["cases"]]
json.dump(answers, sys.stdout)
