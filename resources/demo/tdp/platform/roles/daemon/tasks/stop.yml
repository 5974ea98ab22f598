- name: Stop the daemon
  ansible.builtin.raw: cd {{ daemon_dir | quote }} && rm -f running.json && echo stopped >> events.log
