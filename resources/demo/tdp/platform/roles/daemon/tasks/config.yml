- name: Write the settings
  ansible.builtin.raw: >-
    mkdir -p {{ daemon_dir | quote }} && cd {{ daemon_dir | quote }}
    && printf '%s\n' {{ daemon_settings | to_json | quote }} > settings.json && echo configured >> events.log
