- name: Identify the hosts
  hosts: windlass_reboot_targets
  gather_facts: false
  become: true
  tasks:
    - name: Read the boot id and the start time of process 1
      windlass_reboot:
