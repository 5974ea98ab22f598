# Settings that Fuel shows for each network interface: names, each with a type, a label and a value.
