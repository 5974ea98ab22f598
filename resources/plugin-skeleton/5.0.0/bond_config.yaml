# Settings that Fuel shows for each bond: names, each with a type, a label and a value.
