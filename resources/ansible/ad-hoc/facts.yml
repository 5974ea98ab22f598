- name: Facts
  hosts: windlass_targets
  gather_facts: false
  tasks:
    - name: Gather facts
      ansible.builtin.gather_facts:
