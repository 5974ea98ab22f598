- name: Verify the shop
  hosts: store:web
  gather_facts: false
  tasks:
    - name: Find this host's part
      ansible.builtin.stat:
        path: "{{ shop_dir }}/{{ 'index.html' if 'web' in group_names else 'store.json' }}"
      register: part

    - name: The part is in place
      ansible.builtin.assert:
        that: part.stat.exists
        fail_msg: The shop is not installed on this host. Run Install.
        quiet: true
