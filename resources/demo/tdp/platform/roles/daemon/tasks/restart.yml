- name: Restart the daemon unless a file named busy is in its folder
  ansible.builtin.raw: >-
    cd {{ daemon_dir | quote }}
    && if [ -e busy ]; then echo "The daemon is busy. Remove $PWD/busy."; exit 1; fi
    && cp settings.json running.json && echo restarted >> events.log
