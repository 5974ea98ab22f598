# The settings form. Hosts find the values in astute.yaml, under the name of the plugin.
attributes:
  @name@_text:
    type: text
    label: Text field
    description: Say what the setting is for.
    weight: 25
    value: A default value
