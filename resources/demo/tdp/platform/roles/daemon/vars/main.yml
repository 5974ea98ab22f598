# A pretend daemon: settings.json is its configuration, running.json what it was started with, events.log its history.
daemon_dir: "{{ daemon_variables.base_dir }}/{{ inventory_hostname }}/{{ daemon_name }}"
daemon_settings: "{{ daemon_variables.settings | combine({'log_level': daemon_variables.log_level}) }}"
