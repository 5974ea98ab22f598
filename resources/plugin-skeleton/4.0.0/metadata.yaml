# Whether Fuel may enable the plugin on a cluster that is already deployed.
is_hotpluggable: false
