- name: Start the queue broker
  hosts: queue_broker
  gather_facts: false
  vars:
    daemon_name: queue_broker
    daemon_variables: "{{ tdp_auto_queue_broker }}"
  tasks:
    - ansible.builtin.import_role:
        name: windlass.platform.daemon
        tasks_from: start
