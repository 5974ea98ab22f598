# Tasks here hook into Fuel's own OpenStack graph. Windlass checks and packs them, but runs a plugin only while this
# list is empty.
[]
