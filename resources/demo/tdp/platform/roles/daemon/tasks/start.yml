- name: Start the daemon unless it is running
  ansible.builtin.raw: >-
    cd {{ daemon_dir | quote }}
    && if [ ! -e running.json ]; then cp settings.json running.json && echo started >> events.log; fi
