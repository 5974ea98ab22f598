from ansible_collections.windlass.adcm.plugins.plugin_utils.lookup import ConsoleLookup


class LookupModule(ConsoleLookup):
    plugin = "adcm_state lookup"
    term_names = ("type", "state")
