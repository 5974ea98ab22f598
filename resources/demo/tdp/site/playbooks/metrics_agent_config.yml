- name: Configure the metrics agent
  hosts: metrics_agent
  gather_facts: false
  vars:
    daemon_name: metrics_agent
    daemon_variables: "{{ tdp_auto_metrics }}"
  tasks:
    - ansible.builtin.import_role:
        name: windlass.platform.daemon
        tasks_from: config
