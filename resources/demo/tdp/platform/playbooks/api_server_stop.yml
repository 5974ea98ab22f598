- name: Stop the API server
  hosts: api_server
  gather_facts: false
  vars:
    daemon_name: api_server
    daemon_variables: "{{ tdp_auto_api }}"
  tasks:
    - ansible.builtin.import_role:
        name: windlass.platform.daemon
        tasks_from: stop
