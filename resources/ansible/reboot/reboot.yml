- name: Reboot the hosts
  hosts: windlass_reboot_targets
  gather_facts: false
  become: true
  strategy: free
  # Each task ends when the host has moved on, which is how the console hears of it.
  tasks:
    - name: Send the command
      windlass_reboot: &look
        old: "{{ windlass_reboot.identities[inventory_hostname] }}"
        mark: "{{ windlass_reboot.mark }}"
        send: "{{ windlass_reboot.send }}"
        patience: "{{ windlass_reboot.patience }}"
      register: sent

    - name: Wait until it goes down
      windlass_reboot:
        <<: *look
        while: [going-down]
      when: windlass_reboot.patience > 0 and sent.msg == 'going-down'
      register: gone

    - name: Wait until it is back
      windlass_reboot:
        <<: *look
        while: [going-down, down]
      when: windlass_reboot.patience > 0 and (gone.msg | default(sent.msg)) is not match('back')
