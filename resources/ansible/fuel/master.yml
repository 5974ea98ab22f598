- name: Prepare the master
  hosts: fuel_master
  gather_facts: false
  tasks:
    - name: Read the boot id
      ansible.builtin.raw: cat /proc/sys/kernel/random/boot_id
      register: boot
      changed_when: false

    - name: Refuse the console's own machine
      ansible.builtin.fail:
        msg: The master is the machine that Windlass runs on. Name another host as the master.
      when: fuel.console_boot_id | length > 0 and fuel.console_boot_id in boot.stdout

    - name: Read the files
      fuel_collect:
        members: "{{ fuel.from_master.members }}"
        archive: "{{ fuel.from_master.archive }}"
      when: fuel.from_master.members | default([]) | length > 0
