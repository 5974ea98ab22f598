from ansible_collections.windlass.adcm.plugins.plugin_utils.lookup import ConsoleLookup


class LookupModule(ConsoleLookup):
    plugin = "adcm_config lookup"
    term_names = ("type", "key", "value")
