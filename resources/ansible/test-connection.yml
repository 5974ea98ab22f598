- name: Test the connection
  hosts: all
  gather_facts: false
  tasks:
    # Sends no module, since Ansible can report a broken pipe in place of SSH's own reason.
    - name: Log in
      ansible.builtin.raw: exit 0

    - name: Run Python
      ansible.builtin.ping:

    - name: Become another user
      ansible.builtin.ping:
      become: true
      when: windlass_tests_become
