- name: Uninstall the shop
  hosts: CLUSTER
  gather_facts: false
  tasks:
    - name: Remove the shop's folder
      ansible.builtin.file:
        path: "{{ shop_dir }}"
        state: absent
