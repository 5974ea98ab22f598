- name: Check the hosts' health
  hosts: windlass_reboot_targets
  gather_facts: false
  tasks:
    - name: Run the health command
      ansible.builtin.shell:
        cmd: "{{ windlass_health_command }}"
