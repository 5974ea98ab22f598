from ansible_collections.windlass.adcm.plugins.plugin_utils.action import ConsoleAction


class ActionModule(ConsoleAction):
    plugin = "adcm_multi_state_unset"
