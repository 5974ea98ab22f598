- name: Set up the store
  hosts: store
  gather_facts: false
  tasks:
    - name: Write the catalogue
      ansible.builtin.template:
        src: store.json.j2
        dest: "{{ shop_dir }}/store.json"
        mode: "0600"
