# Settings that Fuel shows for each node: sections, each of which maps names to a type, a label and a value.
