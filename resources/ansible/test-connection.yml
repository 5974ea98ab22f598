- name: Test the connection
  hosts: all
  gather_facts: false
  tasks:
    - name: Log in and run Python
      ansible.builtin.ping:

    - name: Become another user
      ansible.builtin.ping:
      become: true
      when: windlass_tests_become
